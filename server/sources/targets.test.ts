import { readdir } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { appWith, countsOf, deskAt, openFeed, PART, PUBLISH, scratchFolder } from './testing/feed';

// An item has a key of its own, and names its document by another value.

const BY_PART = { ...PUBLISH, fields: { code: 'ITEM["part"]', stock: 'ITEM["stock"]' } };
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
    recrawl(next, body = {}, values = {}) {
      desk.feed.items = itemsOf(next).map((item) => ({ ...item, ...values[item.code] }));
      return desk.crawl(body);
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

test('a document stays while the item that takes it over fails', async () => {
  const { recrawl, ids } = await openCrawled({ 1: 'a' });
  const before = await ids();
  const run = await recrawl({ 2: 'a' }, {}, { 2: { stock: 'many' } });
  expect(countsOf(run)).toEqual({ failed: 1, deleted: 1 });
  await recrawl({ 2: 'a' });
  expect(await ids()).toEqual(before);
});

test('a document follows its item in a full crawl, and goes when the item takes another', async () => {
  const { recrawl, ids } = await openCrawled({ 1: 'a', 2: 'b' });
  const { a, b } = await ids();
  await recrawl({ 1: 'c', 2: 'b' }, { full: true });
  expect(await ids()).toEqual({ c: a, b });
  await recrawl({ 1: 'b', 2: 'b' });
  expect(await ids()).toEqual({ b });
});

test('an item takes its own document along, and not one that has come to have its key', async () => {
  const { server, recrawl, ids } = await openCrawled({ 1: 'a' });
  await server.admin.call('PATCH', `/documents/part/${(await ids()).a}`, {
    fields: { code: 'old' },
  });
  const { id } = await server.admin.create('part', { code: 'a' });
  await recrawl({});
  expect(await ids()).toEqual({ a: id });
});

test('edits are told from what was published, in a full crawl too', async () => {
  const named = { ...PUBLISH, fields: { code: 'ITEM["part"]', name: '"Named"' } };
  const on = {
    onPublish: [
      { ...BY_PART, keepEdits: true },
      { ...named, when: 'ITEM["part"] = "a"' },
    ],
  };
  const { server, recrawl, ids } = await openCrawled({}, { on });
  const parts = { 1: 'a', 2: 'b', 3: 'c' };
  const stocked = (stock) => ({ 1: { stock }, 2: { stock }, 3: { stock } });
  await recrawl(parts, {}, stocked(1));
  const { b, c } = await ids();
  await server.admin.call('PATCH', `/documents/part/${b}`, { fields: { stock: 50 } });
  await server.admin.call('DELETE', `/documents/part/${c}`);

  await recrawl(parts, { full: true }, stocked(2));
  const stocks = (await server.admin.list('part')).map(({ fields }) => fields.stock);
  expect(stocks).toEqual([2, 50]);
});

test('edits are told from what was published, when an item comes under a new key', async () => {
  const on = { onPublish: [{ ...BY_PART, keepEdits: true }] };
  const { server, recrawl } = await openCrawled({}, { on });
  await recrawl({ 1: 'a' }, {}, { 1: { stock: 1 } });
  await recrawl({ 9: 'a' }, {}, { 9: { stock: 2 } });
  expect(await server.admin.list('part')).toMatchObject([{ fields: { stock: 2 } }]);
});

test('a publisher whose key is edited keeps its documents', async () => {
  const { publish, crawl, recrawl, ids } = await openCrawled({ 1: 'a', 2: 'b' });
  const { a, b } = await ids();
  const edited = { ...PUBLISH, fields: { code: 'UPPER(ITEM["part"])' } };
  await publish({ on: { onPublish: [edited] } });
  await crawl();
  expect(await ids()).toEqual({ A: a, B: b });
  await recrawl({ 2: 'b' });
  expect(await ids()).toEqual({ B: b });
});

test('a publisher that is added takes no document from one that is there', async () => {
  const { publish, crawl, ids } = await openCrawled({ 1: 'a' });
  const { a } = await ids();
  const added = { ...PUBLISH, fields: { code: '"spare " & ITEM["part"]' } };
  await publish({ on: { onPublish: [added, BY_PART] } });
  await crawl();
  expect(await ids()).toEqual({ a, 'spare a': expect.any(String) });
});

test('a publisher that has had nothing for an item is not taken for a new one', async () => {
  const byKind = (kind, code) => ({
    ...PUBLISH,
    when: `ITEM["kind"] = "${kind}"`,
    fields: { code },
  });
  const [parts, tools] = [byKind('part', 'ITEM["part"]'), byKind('tool', '"t-" & ITEM["part"]')];
  const { publish, recrawl, ids } = await openCrawled({}, { on: { onPublish: [parts, tools] } });
  const crawlAs = (kind) => recrawl({ 1: 'a' }, {}, { 1: { kind } });
  await crawlAs('part');
  const { a } = await ids();
  await publish({ on: { onPublish: [byKind('part', 'UPPER(ITEM["part"])'), tools] } });
  await crawlAs('part');
  expect(await ids()).toEqual({ A: a });

  await publish({ on: { onPublish: [tools] } });
  await crawlAs('tool');
  expect(await ids()).toEqual({ A: a, 't-a': expect.any(String) });
});

test('a shared document gets the values of the item that is left', async () => {
  const { server, recrawl, crawl } = await openCrawled({});
  await recrawl({ 1: 'a', 2: 'a' }, {}, { 1: { stock: 1 }, 2: { stock: 2 } });
  await recrawl({ 1: 'a' }, {}, { 1: { stock: 1 } });
  expect(countsOf(await crawl())).toEqual({ updated: 1 });
  expect(await server.admin.list('part')).toMatchObject([{ fields: { stock: 1 } }]);
  expect(countsOf(await crawl())).toEqual({ unchanged: 1 });
});

test('a document stays while another source of the app publishes to it', async () => {
  const { server, feed, connector, publish, recrawl, codes } = await openCrawled({
    1: 'a',
    2: 'b',
  });
  const settings = { on: { onPublish: [BY_PART] }, source: { deletionLimit: 100 } };
  const [stock] = appWith(connector, settings).sources;
  await publish({ ...settings, sources: [stock, { ...stock, name: 'shop' }] });
  await deskAt(server, 'shop').crawl();
  await recrawl({ 2: 'b' });
  expect(await codes()).toEqual(['a', 'b']);
  feed.items = itemsOf({ 1: 'a', 2: 'b' });
  expect(countsOf(await deskAt(server, 'shop').crawl())).toEqual({ updated: 1, unchanged: 1 });

  await publish(settings);
  await recrawl({});
  expect(await codes()).toEqual(['a']);
});

test.each(['all', 'pipeline'])(
  'an item that exits %s before its split keeps its sub jobs',
  async (from) => {
    const onAddUpdate = [{ rule: 'exit', from, when: 'ITEM["draft"]' }, ...SPLIT.onAddUpdate];
    const { recrawl, ids } = await openCrawled(
      { 1: ['p', 'q'] },
      { on: { ...SPLIT, onAddUpdate } },
    );
    const { p, q } = await ids();
    await recrawl({ 1: ['p', 'q'] }, {}, { 1: { draft: true } });
    expect(await ids()).toEqual({ p, q });
    await recrawl({ 1: ['p'] });
    expect(await ids()).toEqual({ p });
  },
);

test('documents that were deleted here and are made again hold nothing up', async () => {
  const parts = Object.fromEntries(Array.from({ length: 12 }, (_, at) => [at, `p${at}`]));
  const { server, recrawl, ids } = await openCrawled(parts, { source: {} });
  for (const id of Object.values(await ids())) {
    await server.admin.call('DELETE', `/documents/part/${id}`);
  }
  expect(countsOf(await recrawl(parts, { full: true }))).toEqual({ updated: 12 });
});

test('the documents of many sub jobs that are gone wait for an admin', async () => {
  const many = Array.from({ length: 12 }, (_, at) => `p${at}`);
  const desk = await openCrawled({ 1: many, 2: ['q'] }, { on: SPLIT, source: {} });
  expect(countsOf(await desk.recrawl({ 1: [], 2: ['q'] }))).toMatchObject({ held: 12 });
  expect((await desk.state()).held).toMatchObject({ count: 12, reason: 'too_many' });
  const { items } = await desk.server.admin.call('GET', '/sources/stock/deletions');
  expect(items).toEqual([{ key: '1', item: { documents: 12 } }]);
  expect(await desk.codes()).toHaveLength(13);

  await desk.finished(await desk.post('/deletions/approve'));
  expect([await desk.codes(), (await desk.state()).held]).toEqual([['q'], null]);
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

test('a file stays when its item comes under a new key, and goes when it gets a new name', async () => {
  const folder = await scratchFolder();
  const reach = { allowFolders: [folder], allowHosts: ['127.0.0.1'] };
  const on = { onPublish: [{ rule: 'publishToFile', folder, name: '{{ITEM["part"]}}.json' }] };
  const { publish, crawl, recrawl } = await openCrawled({ 1: 'a', 2: 'b' }, { on }, { reach });
  await recrawl({ 9: 'b' });
  expect(await readdir(folder)).toEqual(['b.json']);
  await recrawl({ 9: 'c' });
  expect(await readdir(folder)).toEqual(['c.json']);
  await publish({ on: { onPublish: [{ ...on.onPublish[0], name: '{{ITEM["part"]}}.txt' }] } });
  await crawl();
  expect(await readdir(folder)).toEqual(['c.txt']);
});
