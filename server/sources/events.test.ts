import { expect, test } from 'vitest';
import { CRAWL_EVENTS } from '#shared/model/job';
import { countsOf, note, NOTE, openFeed, PART, parts, PUBLISH } from './testing/feed';

const SAYING = 'TRIM(EVENT["name"] & " " & EVENT["action"] & " " & EVENT["key"])';
const SPLIT = { rule: 'createSubJobs', over: 'ITEM["bins"]', key: 'ITEM["value"]' };
const exitIf = (code, from = 'all') => ({ rule: 'exit', when: `ITEM["code"] = "${code}"`, from });

/** A sequence numbers the notes in the order of their commits. */
async function openLogged(items, extra = {}, source = {}) {
  const on = Object.fromEntries(
    CRAWL_EVENTS.map((it) => [it, [note(SAYING), ...(extra[it] ?? [])]]),
  );
  const log = { ...NOTE, fields: [...NOTE.fields, { name: 'number', type: 'sequence' }] };
  const opened = await openFeed(items, { on, source, types: [PART, log] });
  let read = 0;
  async function story() {
    await opened.crawl();
    const notes = await opened.server.admin.list('note', { sort: 'number' });
    const fresh = notes.slice(read).map(({ fields }) => fields.text);
    read = notes.length;
    return fresh;
  }
  return { ...opened, story };
}

test('items meet the events in their order, and an unchanged one only onScan', async () => {
  const bad = { rule: 'terminate', when: 'ITEM["code"] = "bad"', message: 'No good.' };
  const items = [{ code: 'a', bins: ['x', 'y'] }, { code: 'b' }, { code: 'c', bins: ['z'] }];
  const { feed, story } = await openLogged(items, { onAddUpdate: [SPLIT, bad] });
  expect(await story()).toEqual([
    'onCrawlStart',
    ...['onScan add a', 'onAddUpdate add a', 'onPublish add a'],
    ...['onSubJob add a/x', 'onPublish add a/x', 'onSubJob add a/y', 'onPublish add a/y'],
    ...['onScan add b', 'onAddUpdate add b', 'onPublish add b'],
    ...['onScan add c', 'onAddUpdate add c', 'onPublish add c'],
    ...['onSubJob add c/z', 'onPublish add c/z'],
    'onCrawlEnd',
  ]);

  feed.items = [{ code: 'bad' }, { code: 'a', bins: ['y'] }, { code: 'b' }];
  expect(await story()).toEqual([
    'onCrawlStart',
    'onError add bad',
    ...['onScan update a', 'onAddUpdate update a', 'onPublish update a'],
    ...['onDelete delete a/x', 'onPublish delete a/x'],
    ...['onSubJob update a/y', 'onPublish update a/y'],
    'onScan unchanged b',
    ...['onDelete delete c', 'onDelete delete c/z', 'onPublish delete c/z', 'onPublish delete c'],
    'onCrawlEnd',
  ]);
});

test('an identity crawl has onIdentity and onIdentityError in place of those of items', async () => {
  const bad = { rule: 'terminate', when: 'ITEM["code"] = "bad"' };
  const items = parts('ann', 'bad', 'bob');
  const { feed, story } = await openLogged(items, { onIdentity: [bad] }, { identities: true });
  expect((await story()).slice(1, -1)).toEqual([
    'onIdentity add ann',
    'onIdentityError add bad',
    'onIdentity add bob',
  ]);
  feed.items = parts('ann', 'bad');
  expect((await story()).slice(1, -1)).toEqual([
    'onIdentityError add bad',
    'onIdentity delete bob',
  ]);
});

test('a connector that fails goes to onError, and the crawl still has its end', async () => {
  const on = {
    onError: [note('"error: " & EVENT["error"]["message"]')],
    onCrawlEnd: [note('"end: " & EVENT["state"] & " " & EVENT["counts"]["added"]')],
  };
  const { peer, crawl, notes } = await openFeed(parts('a'), { on });
  await crawl();
  expect(await notes()).toEqual(['end: completed 1']);
  peer.respond = () => ({ status: 403, body: 'Closed' });
  expect((await crawl()).state).toBe('error');
  expect((await notes()).sort()).toEqual([
    'end: failed 0',
    'error: The other system turned the listing down. The answer was 403 Closed',
  ]);
});

test('a failure in onCrawlStart ends the crawl before anything is listed', async () => {
  const on = { onCrawlStart: [{ rule: 'terminate', message: 'Not today.' }] };
  const { peer, crawl } = await openFeed(parts('a'), { on });
  expect(await crawl()).toMatchObject({ state: 'error', error: { message: 'Not today.' } });
  expect(peer.heard).toEqual([]);
});

test('pipelines run in the order of their source, and an exit leaves one or all', async () => {
  const adding = (text) => ({ rule: 'setItem', fields: { name: `ITEM["name"] & "${text}"` } });
  const pipelines = [
    { name: 'own', on: { onAddUpdate: [adding(' own')], onPublish: [PUBLISH] } },
    {
      name: 'shared',
      on: {
        onScan: [exitIf('unseen')],
        onAddUpdate: [exitIf('dropped'), exitIf('spared', 'pipeline'), adding(' shared')],
        onPublish: [adding('!')],
      },
    },
  ];
  const items = ['plain', 'spared', 'dropped', 'unseen'].map((code) => ({ code, name: code }));
  const source = { pipelines: ['shared', 'own'] };
  const { server, crawl } = await openFeed(items, { pipelines, source });
  expect(countsOf(await crawl())).toEqual({ added: 3, excluded: 1 });
  const names = (await server.admin.list('part')).map(({ fields }) => fields.name);
  expect(names).toEqual(['plain shared own!', 'spared own']);
});

test('a deletion has the item as it was published, and a new document key moves along', async () => {
  const upper = { rule: 'setItem', fields: { code: 'UPPER(ITEM["name"])' } };
  const on = { onAddUpdate: [upper], onPublish: [PUBLISH] };
  const { feed, crawl, codes } = await openFeed(parts('a', 'b'), { on });
  await crawl();
  feed.items = [{ code: 'b', name: 'bolt' }];
  await crawl();
  expect(await codes()).toEqual(['BOLT']);
});

test('a script reads the item, and sub jobs that never end meet a limit', async () => {
  const script = { rule: 'executeScript', code: 'return docket.item.code.repeat(2)', as: 'twice' };
  const again = { rule: 'createSubJobs', over: 'ITEM', key: '"again"' };
  const on = {
    onAddUpdate: [script, note('V["twice"]'), { ...again, when: 'ITEM["code"] = "b"' }],
    onSubJob: [again],
  };
  const limits = { subJobs: 20 };
  const { crawl, notes, failures } = await openFeed(parts('a', 'b'), { on }, { limits });
  await crawl();
  expect(await notes()).toEqual(['aa']);
  expect((await failures())[0].problem.message).toMatch(/at most 20 sub jobs/);
});

test('a test takes a sample item through a pipeline, and writes and sends nothing', async () => {
  const on = {
    onAddUpdate: [{ rule: 'setItem', fields: { stock: 3 } }, SPLIT],
    onSubJob: [{ rule: 'exit' }],
    onPublish: [PUBLISH, { rule: 'publishToHttp', url: 'http://127.0.0.1:9/in' }],
  };
  const { server, codes } = await openFeed([], { on });
  const request = { kind: 'pipeline', name: 'main', item: { code: 'a', bins: ['x'] } };
  const result = await server.admin.call('POST', '/test', request);
  expect(result).toMatchObject({ state: 'applied', writes: [{ kind: 'create', type: 'part' }] });
  expect(JSON.parse(result.calls[0].request.body).item).toMatchObject({ code: 'a', stock: 3 });
  expect(result.passages.map(({ event }) => event)).toEqual([
    'onScan',
    'onAddUpdate',
    'onPublish',
    'onSubJob',
  ]);
  expect(await codes()).toEqual([]);
});
