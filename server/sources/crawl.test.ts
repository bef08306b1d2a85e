import { expect, test } from 'vitest';
import { holdAnswers } from '../effects/testing/peer';
import { countsOf, manyParts, note, NOTE, openFeed, PART, parts, PUBLISH } from './testing/feed';

test('G5: a crawl adds, updates and deletes documents, with history and triggers', async () => {
  const triggers = [
    { name: 'tell', on: ['create', 'update', 'delete'], rules: [note('CRUD & " " & F["code"]')] },
    {
      name: 'cap',
      on: ['create'],
      vetoable: true,
      rules: [{ rule: 'veto', when: 'F["stock"] > 9' }],
    },
  ];
  const types = [{ ...PART, triggers }, NOTE];
  const items = [...parts('a', 'b', 'c'), { code: 'd', stock: 10 }];
  const { server, feed, crawl, codes, notes, state } = await openFeed(items, { types });
  const first = await crawl();
  expect(first).toMatchObject({ kind: 'crawl', state: 'completed', label: 'Stock' });
  expect(countsOf(first)).toEqual({ added: 3, failed: 1 });
  expect((await notes()).sort()).toEqual(['create a', 'create b', 'create c']);

  feed.items = [
    { name: 'Part a', code: 'a' },
    { code: 'b', name: 'Bolt' },
  ];
  expect(countsOf(await crawl())).toEqual({ unchanged: 1, updated: 1, deleted: 1 });
  expect(await codes()).toEqual(['a', 'b']);
  expect((await notes()).sort()).toEqual(['delete c', 'update b']);
  const [bolt] = await server.admin.list('part', { filter: 'code = "b"' });
  expect((await server.admin.history(bolt)).map(({ kind, cause }) => [kind, cause])).toEqual([
    ['create', 'Stock'],
    ['update', 'Stock'],
  ]);
  expect(await state()).toMatchObject({ items: 2, failures: 0, crawl: { state: 'completed' } });
});

test('an item counts as changed in a full crawl, and once the rules that it meets have', async () => {
  const appOf = (label, stock) => ({
    on: { onAddUpdate: [{ rule: 'namedRule', name: 'count', label }], onPublish: [PUBLISH] },
    namedRules: [{ name: 'count', rules: [{ rule: 'setItem', fields: { stock } }] }],
    source: { ignoreChanges: ['fetchedAt'] },
  });
  const { server, feed, crawl, publish } = await openFeed(parts('a'), appOf('Count', 1));
  await crawl();
  expect(countsOf(await crawl({ full: true }))).toEqual({ updated: 1 });

  await publish(appOf('Another label', 1));
  feed.items[0].fetchedAt = 'just now';
  expect(countsOf(await crawl())).toEqual({ unchanged: 1 });
  await publish(appOf('Another label', 2));
  expect(countsOf(await crawl())).toEqual({ updated: 1 });
  expect((await server.admin.list('part'))[0].fields.stock).toBe(2);
});

test('G10: a bad item leaves no writes, shows its cause, and is tried again', async () => {
  const gate = { rule: 'query', type: 'part', filter: 'code = "key"', as: 'keys' };
  const locked = 'ITEM["name"] = "locked" AND COUNT(V["keys"]) = 0';
  const on = {
    onPublish: [PUBLISH, gate, { rule: 'terminate', when: locked, message: 'Locked.' }],
    onError: [note('ITEM["code"] & ": " & EVENT["error"]["message"]')],
  };
  const items = [{ code: 'a', name: 'locked' }, { code: 'b', name: 'locked' }, ...parts('c')];
  const desk = await openFeed(items, { on });
  expect(countsOf(await desk.crawl())).toEqual({ added: 1, failed: 2 });
  expect(await desk.codes()).toEqual(['c']);
  expect(await desk.notes()).toEqual(['a: Locked.', 'b: Locked.']);
  const [failure] = await desk.failures();
  expect(failure).toMatchObject({ key: 'a', action: 'add', problem: { message: 'Locked.' } });
  expect(failure.trace.steps).toContainEqual(
    expect.objectContaining({ label: 'Terminate', state: 'failed' }),
  );

  await desk.server.admin.create('part', { code: 'key' });
  const retry = await desk.finished(await desk.post('/failures/retry', { keys: ['a'] }));
  expect(countsOf(retry)).toEqual({ added: 1 });
  expect(countsOf(await desk.crawl())).toEqual({ added: 1, unchanged: 2 });
  expect(await desk.failures()).toEqual([]);
});

test('a deletion that is vetoed stays in view, and so does a failure of onError', async () => {
  const veto = { rule: 'veto', message: 'In use.' };
  const triggers = [{ name: 'keep', on: ['delete'], vetoable: true, rules: [veto] }];
  const on = { onPublish: [PUBLISH], onError: [{ rule: 'terminate', message: 'Worse.' }] };
  const desk = await openFeed(parts('a', 'b'), { on, types: [{ ...PART, triggers }] });
  await desk.crawl();
  desk.feed.items = parts('a');
  expect(countsOf(await desk.crawl())).toEqual({ unchanged: 1, failed: 1 });
  expect(await desk.failures()).toMatchObject([
    { action: 'delete', problem: { message: 'In use. Then onError failed too. Worse.' } },
  ]);
  await desk.publish({});
  await desk.finished(await desk.post('/failures/retry'));
  expect([await desk.codes(), await desk.failures()]).toEqual([['a'], []]);
});

test('repeated and missing keys are reported, however far apart', async () => {
  const odd = [{ code: 'p0', name: 'Twin' }, { name: 'Nameless' }, { code: 'a\0b' }, 7];
  const { feed, crawl, failures } = await openFeed([...manyParts(1_200), ...odd], { on: {} });
  expect(countsOf(await crawl())).toEqual({ added: 1_200, failed: 4 });
  expect((await failures()).map(({ problem }) => problem.message.slice(0, 44))).toEqual([
    'Item 1201: An earlier item has the same key,',
    ...[1202, 1203, 1204].map((at) => `Item ${at}: It has no key: code is empty, or `),
  ]);
  feed.items = manyParts(1_200);
  expect(countsOf(await crawl())).toEqual({ unchanged: 1_200 });
  expect(await failures()).toEqual([]);
});

test('a schedule crawls a source, beside a process of the same name', async () => {
  let now = Date.parse('2027-03-01T12:00Z');
  const schedule = { every: 'PT1H' };
  const processes = [{ name: 'stock', schedule, rules: [note('"process"')] }];
  const desk = await openFeed(parts('a'), { source: { schedule }, processes }, { now: () => now });
  expect((await desk.state()).next).toBe('2027-03-01T13:00:00.000Z');
  now += 3_600_000;
  await desk.server.settle();
  expect([await desk.codes(), await desk.notes()]).toEqual([['a'], ['process']]);
});

/** Holds the crawl at its item `p3`, by a call that each item makes. */
async function openHeldAtFourth() {
  const desk = await openFeed([]);
  const on = {
    onCrawlStart: [note('"start"')],
    onPublish: [PUBLISH, { rule: 'restCall', url: `${desk.peer.url}/{{ITEM["code"]}}` }],
  };
  await desk.publish({ on });
  const fourth = { respond: () => ({}) };
  const hold = holdAnswers(fourth);
  const items = [{ name: 'No key' }, ...manyParts(6)];
  desk.peer.respond = (heard) => (heard.url === '/p3' ? fourth.respond(heard) : { body: items });
  const run = await desk.post('/crawls', { full: true });
  await hold.reached;
  return { ...desk, run, release: hold.release };
}

async function expectEachOnce(desk) {
  expect(countsOf(await desk.finished(desk.run))).toEqual({ added: 6, failed: 1 });
  expect(await desk.notes()).toEqual(['start']);
  const calls = desk.peer.heard.map(({ url }) => url).filter((url) => url !== '/parts');
  expect(calls).toEqual(['/p0', '/p1', '/p2', '/p3', '/p4', '/p5']);
  expect(await desk.failures()).toHaveLength(1);
}

test('a crawl that is stopped keeps what it has done, and resumes from there', async () => {
  const desk = await openHeldAtFourth();
  expect((await desk.state()).crawl).toMatchObject({ state: 'sent', progress: { done: 3 } });
  await desk.server.admin.call('POST', `/runs/${desk.run.id}/cancel`);
  desk.release();
  expect((await desk.finished(desk.run)).state).toBe('cancelled');
  expect(await desk.codes()).toEqual(['p0', 'p1', 'p2']);

  await desk.server.admin.call('POST', `/runs/${desk.run.id}/retry`);
  await expectEachOnce(desk);
});

test('G10: a server that closes does not wait for a crawl, which goes on at its next start', async () => {
  const desk = await openHeldAtFourth();
  const closing = desk.server.queue.close();
  desk.release();
  await closing;
  expect(await desk.codes()).toHaveLength(4);
  await desk.server.restart();
  await expectEachOnce(desk);
});

test('G6: sources are for admins alone', async () => {
  const { server, connector } = await openFeed([], {}, { users: { ann: [] } });
  const requests = [
    ...['', '/stock/failures', '/stock/deletions'].map((path) => ['GET', `/sources${path}`]),
    ...['crawls', 'failures/retry', 'deletions/approve', 'deletions/reject'].map((path) => [
      'POST',
      `/sources/stock/${path}`,
      {},
    ]),
    ['POST', '/sources/preview', { connector }],
  ];
  for (const request of requests) {
    expect((await server.as('ann').send(...request)).status).toBe(403);
  }
  expect((await server.admin.send('POST', '/sources/other/crawls')).status).toBe(404);
});
