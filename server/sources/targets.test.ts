import { readdir } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { appWith, countsOf, openFeed, PART, PUBLISH, scratchFolder } from './testing/feed';

// An item has a key of its own, and names its document by another value.

const BY_PART = { ...PUBLISH, fields: { code: 'ITEM["part"]' } };
const itemsOf = (parts) => Object.entries(parts).map(([code, part]) => ({ code, part }));

const SPLIT = {
  onAddUpdate: [{ rule: 'createSubJobs', over: 'ITEM["part"]', key: 'ITEM["value"]' }],
  onPublish: [
    { ...PUBLISH, fields: { code: 'ITEM["value"]' }, when: 'NOT ISBLANK(EVENT["parent"])' },
  ],
};

async function openCrawled(parts, given = {}, options = {}) {
  const settings = { on: { onPublish: [BY_PART] }, source: { deletionLimit: 100 }, ...given };
  const desk = await openFeed(itemsOf(parts), settings, options);
  await desk.crawl();
  return {
    ...desk,
    recrawl(next) {
      desk.feed.items = itemsOf(next);
      return desk.crawl();
    },
    async ids() {
      const all = await desk.server.admin.list('part');
      return Object.fromEntries(all.map(({ id, fields }) => [fields.code, id]));
    },
  };
}

test('a document stays when its item comes under a new key', async () => {
  const { recrawl, ids } = await openCrawled({ 1: 'a', 2: 'b' });
  const before = await ids();
  expect(countsOf(await recrawl({ 1: 'a', 9: 'b' }))).toEqual({
    unchanged: 1,
    added: 1,
    deleted: 1,
  });
  expect(await ids()).toEqual(before);

  await recrawl({ 1: 'a' });
  expect(await ids()).toEqual({ a: before.a });
});

test('a document of several items goes with the last, and follows none to a new key', async () => {
  const { recrawl, ids } = await openCrawled({ 1: 'a', 2: 'a', 3: 'a', 4: 'a' });
  const { a } = await ids();
  await recrawl({ 2: 'b', 3: 'a', 4: 'a' });
  expect(await ids()).toEqual({ a, b: expect.any(String) });

  await recrawl({ 2: 'b' });
  expect(Object.keys(await ids())).toEqual(['b']);
});

test('sub jobs keep their documents when they move to an earlier or a later item', async () => {
  const { recrawl, ids } = await openCrawled({ 1: ['p', 'q'], 2: ['r', 's'] }, { on: SPLIT });
  const { p, q, r } = await ids();
  await recrawl({ 1: ['p', 'r'], 2: ['q'] });
  expect(await ids()).toEqual({ p, q, r });
});

test('the document of a sub job that is gone waits for a listing that ends', async () => {
  const { peer, recrawl, codes, crawl } = await openCrawled({ 1: ['p', 'q'] }, { on: SPLIT });
  const { respond } = peer;
  const first = { body: itemsOf({ 1: ['p'] }), headers: { link: '</more>; rel="next"' } };
  peer.respond = ({ url }) => (url === '/more' ? { body: 'Not JSON' } : first);
  await crawl();
  expect(await codes()).toEqual(['p', 'q']);

  peer.respond = respond;
  await recrawl({ 1: ['p'] });
  expect(await codes()).toEqual(['p']);
});

test('G10: such a deletion stays in view while it is vetoed, and a retry does it', async () => {
  const rules = [{ rule: 'veto', message: 'Still in use.' }];
  const types = [{ ...PART, triggers: [{ name: 'keep', on: ['delete'], vetoable: true, rules }] }];
  const desk = await openCrawled({ 1: ['p', 'q'] }, { on: SPLIT, types });
  expect(countsOf(await desk.recrawl({ 1: ['p'] }))).toEqual({ updated: 1, failed: 1 });
  expect(await desk.failures()).toMatchObject([
    { key: '1', problem: { message: 'Still in use.' } },
  ]);

  await desk.server.admin.publish(appWith(desk.connector, { on: SPLIT }));
  await desk.finished(await desk.post('/failures/retry'));
  expect([await desk.codes(), await desk.failures()]).toEqual([['p'], []]);
});

test('a file stays when its item comes under a new key', async () => {
  const folder = await scratchFolder();
  const reach = { allowFolders: [folder], allowHosts: ['127.0.0.1'] };
  const on = { onPublish: [{ rule: 'publishToFile', folder, name: '{{ITEM["part"]}}.json' }] };
  const { recrawl } = await openCrawled({ 1: 'a', 2: 'b' }, { on }, { reach });
  await recrawl({ 9: 'b' });
  expect(await readdir(folder)).toEqual(['b.json']);
});
