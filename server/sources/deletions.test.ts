import { expect, test } from 'vitest';
import { appWith, countsOf, openFeed, parts } from './testing/feed';

const ALL = ['a', 'b', 'c', 'd'];

async function openCrawled(given = {}) {
  const desk = await openFeed(parts(...ALL), given, {
    reach: { allowHosts: ['127.0.0.1'], backOffMilliseconds: 1 },
  });
  await desk.crawl();
  return desk;
}

test.each([
  ['an outage', { status: 503 }, /503/],
  ['a dropped connection', { hangUp: true }, /failed/],
  ['a sign-in page', { body: '<html>Sign in</html>' }, /not JSON/],
  ['an answer that is cut off', { body: '[{"code":"a"},{"co' }, /cut off/],
  ['an error sent as a success', { body: { error: 'Busy' } }, /not a list/],
])('%s on the second page deletes nothing', async (_what, said, cause) => {
  const { peer, crawl, codes, state } = await openCrawled();
  const first = { body: parts('a', 'b', 'c', 'e'), headers: { link: '</more>; rel="next"' } };
  peer.respond = ({ url }) => (url === '/more' ? said : first);
  expect(await crawl()).toMatchObject({
    state: 'error',
    error: { message: expect.stringMatching(cause) },
  });
  expect(await codes()).toEqual([...ALL, 'e']);
  expect((await state()).held).toBeNull();
});

test('a listing that would delete most of a source waits for an admin', async () => {
  const { server, feed, crawl, codes, state, post, finished } = await openCrawled();
  feed.items = parts('a');
  const run = await crawl();
  expect(countsOf(run)).toEqual({ unchanged: 1, held: 3 });
  expect((await state()).held).toMatchObject({ count: 3, known: 4, reason: 'too_many' });
  const page = await server.admin.call('GET', '/sources/stock/deletions?limit=2');
  expect(page).toEqual({
    items: parts('b', 'c').map((item) => ({ key: item.code, item })),
    next: 'c',
  });

  const later = await crawl();
  expect(await codes()).toEqual(ALL);
  const { notifications } = await server.admin.call('GET', '/notifications');
  expect(notifications).toMatchObject([{ title: 'Stock has deletions that wait for approval' }]);
  await expect(post('/deletions/approve', { crawl: run.id })).rejects.toThrow(/409/);
  const approved = await finished(await post('/deletions/approve', { crawl: later.id }));
  expect(countsOf(approved)).toEqual({ deleted: 3 });
  expect(await codes()).toEqual(['a']);
  expect(await state()).toMatchObject({ held: null, items: 1 });
});

test('deletions that wait are dropped when the items come back', async () => {
  const { feed, crawl, state, post } = await openCrawled();
  feed.items = [];
  await crawl();
  feed.items = parts(...ALL);
  expect(countsOf(await crawl())).toEqual({ unchanged: 4 });
  expect((await state()).held).toBeNull();
  await expect(post('/deletions/approve')).rejects.toThrow(/no deletions that wait/);
});

test('items that a broken listing finds again no longer count as waiting', async () => {
  const { peer, feed, crawl, state } = await openCrawled();
  const breakAfter = (...codes) => {
    const first = { body: parts(...codes), headers: { link: '</more>; rel="next"' } };
    peer.respond = ({ url }) => (url === '/more' ? { status: 503 } : first);
  };
  feed.items = parts('a');
  await crawl();
  breakAfter('a', 'b');
  await crawl();
  expect((await state()).held).toMatchObject({ count: 2 });
  breakAfter(...ALL);
  await crawl();
  expect((await state()).held).toBeNull();
});

test('new keys do not outweigh the old ones, even after a rejection', async () => {
  const { feed, crawl, codes, state, post } = await openCrawled();
  feed.items = parts('1', '2', '3', '4', '5');
  expect(countsOf(await crawl())).toEqual({ added: 5, held: 4 });
  await post('/deletions/reject');
  expect((await state()).held).toBeNull();
  expect(countsOf(await crawl())).toEqual({ unchanged: 5, held: 4 });
  expect(await codes()).toHaveLength(9);
});

test('an item that has lost its key is not taken for deleted', async () => {
  const { feed, crawl, codes, state } = await openCrawled();
  feed.items = [...parts('a', 'b', 'c'), { name: 'Part d' }];
  await crawl();
  expect([await codes(), (await state()).held.reason]).toEqual([ALL, 'missing_keys']);
});

test('a source may allow any deletion', async () => {
  const { feed, crawl } = await openCrawled({ source: { deletionLimit: 100 } });
  feed.items = [];
  expect(countsOf(await crawl())).toEqual({ deleted: 4 });
});

test('a crawl that is given parameters deletes nothing', async () => {
  const { server, peer, feed, connector, crawl, post } = await openCrawled();
  const narrowed = { ...connector, url: `${connector.url}?since={{V["since"]}}` };
  await server.admin.publish(appWith(narrowed, { source: { parameters: ['since'] } }));
  feed.items = parts('a', 'b', 'c');
  expect(countsOf(await crawl({ parameters: { since: '1 & 2' } }))).toEqual({ unchanged: 3 });
  expect(peer.heard.at(-1).url).toBe('/parts?since=1%20%26%202');
  await expect(post('/crawls', { parameters: { until: 1 } })).rejects.toThrow(/no parameter/);
  expect(countsOf(await crawl())).toEqual({ unchanged: 3, deleted: 1 });
});
