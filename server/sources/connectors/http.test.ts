import { expect, test } from 'vitest';
import { startPeer } from '../../effects/testing/peer';
import { startTestServer } from '../../testing/server';
import { appWith, deskAt, parts } from '../testing/feed';

const ITEMS = parts('a', 'b', 'c', 'd', 'e');
const TOKEN = 'a-token-for-the-feed';

async function crawlOf(settings, respond) {
  const peer = await startPeer(({ url, ...heard }) =>
    respond(new URL(url, peer.url).searchParams, heard),
  );
  const headers = { authorization: 'Bearer {{SECRET["feed"]}}' };
  const connector = { kind: 'http', url: `${peer.url}/?size=2`, key: 'code', headers, ...settings };
  const reach = { allowHosts: ['127.0.0.1'] };
  const server = await startTestServer({ app: appWith(connector), reach });
  await server.admin.call('PUT', '/secrets/feed', { value: TOKEN });
  const desk = deskAt(server);
  return { ...desk, server, peer, connector, run: await desk.crawl() };
}

function pageAt(query, shape) {
  const from = Number(query.get('from'));
  return shape(ITEMS.slice(from, from + 2), from < 3 ? from + 2 : null);
}

test.each([
  [
    { paging: 'link' },
    (query) =>
      pageAt(query, (body, next) => ({
        body,
        headers: { link: `</?from=0>; rel="prev"${next ? `, <?from=${next}>; rel="next"` : ''}` },
      })),
  ],
  [
    { paging: 'next', items: 'value', next: '@odata.nextLink' },
    (query) =>
      pageAt(query, (value, next) => ({
        body: { value, '@odata.nextLink': next && `/?from=${next}` },
      })),
  ],
  [
    { paging: 'cursor', items: 'data.rows', next: 'meta.next', parameter: 'from' },
    (query) => pageAt(query, (rows, next) => ({ body: { data: { rows }, meta: { next } } })),
  ],
  [{ paging: 'offset', parameter: 'from' }, (query) => pageAt(query, (body) => ({ body }))],
  [{ paging: 'page' }, (query) => ({ body: ITEMS.slice(2 * query.get('page') - 2).slice(0, 2) })],
])('every page is read with %o', async (settings, respond) => {
  const { codes, peer } = await crawlOf(settings, respond);
  expect(await codes()).toEqual(['a', 'b', 'c', 'd', 'e']);
  expect(new Set(peer.heard.map((it) => it.headers.authorization))).toEqual(
    new Set([`Bearer ${TOKEN}`]),
  );
});

test.each([
  [{ paging: 'page' }, ITEMS, /same page came twice/],
  [{ paging: 'cursor', items: 'rows', next: 'next' }, { rows: [], next: 'x' }, /came twice/],
  [{}, { rows: ITEMS }, /It has one under "rows"/],
  [{}, { data: { rows: ITEMS } }, /It has one under "data.rows"/],
  [{ items: 'rows', total: 'count' }, { rows: ITEMS, count: 9 }, /Only 5 of the 9/],
])('G12: a listing with %o that has no true end fails', async (settings, body, cause) => {
  const { run } = await crawlOf(settings, () => ({ body }));
  expect(run.error.message).toMatch(cause);
});

test('G6: a next link to another origin is not followed', async () => {
  const other = await startPeer(() => ({ body: [] }));
  const headers = { link: `<${other.url}/more>; rel=next` };
  const { run } = await crawlOf({}, () => ({ body: ITEMS, headers }));
  expect(run.error.message).toMatch(/next page is not on http/);
  expect(other.heard).toEqual([]);
});

test('G6: a secret that comes back shows in no item, preview or error', async () => {
  const echo = (_query, { headers }) => ({ body: [{ code: 'a', name: headers.authorization }] });
  const { server, peer, connector, crawl } = await crawlOf({}, echo);
  const preview = await server.admin.call('POST', '/sources/preview', { connector });
  peer.respond = () => ({ status: 401, body: `Bad token ${TOKEN}` });
  const shown = JSON.stringify([preview, await server.admin.list('part'), await crawl()]);
  expect(shown).not.toContain(TOKEN);
  expect(shown.match(/(Bearer|token) ••••/g).length).toBeGreaterThanOrEqual(3);
});

test('long numbers keep their digits, as keys too', async () => {
  const body = '[{"code":9007199254740993},{"code":9007199254740992}]';
  const { codes } = await crawlOf({}, () => ({ body }));
  expect(await codes()).toEqual(['9007199254740992', '9007199254740993']);
});

test('a preview reads no further than it shows, and says what a crawl would report', async () => {
  const body = [{ a: 1, b: { c: 2 } }, { a: 1, b: { c: 2 } }, { a: 1 }, {}];
  const { server, peer, connector } = await crawlOf({}, () => ({ body: [] }));
  peer.respond = () => ({ body, headers: { link: '</more>; rel=next' } });
  const request = { connector: { ...connector, key: 'a, b.c' }, limit: 3 };
  const { items, hasMore } = await server.admin.call('POST', '/sources/preview', request);
  expect(items.map(({ key, fault }) => [key, fault?.slice(0, 13)])).toEqual([
    ['["1","2"]', undefined],
    ['["1","2"]', 'An earlier it'],
    [null, 'It has no key'],
  ]);
  expect([hasMore, peer.heard.length]).toEqual([true, 2]);
});

test('a private address is refused unless it is listed', async () => {
  const peer = await startPeer(() => ({ body: ITEMS }));
  const app = appWith({ kind: 'http', url: peer.url, key: 'code' });
  const run = await deskAt(await startTestServer({ app })).crawl();
  expect([run.error.message, peer.heard]).toEqual([expect.stringMatching(/ALLOW_HOSTS/), []]);
});
