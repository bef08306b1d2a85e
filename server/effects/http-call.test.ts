import { describe, expect, test } from 'vitest';
import { HTTP_METHODS } from '#shared/model/http';
import { startPeer, type Respond, type Said } from './testing/peer';
import { openShop } from './testing/shop';

const AWKWARD = 'Łódź "a"&b=/c?\\';

/** Makes one call, and keeps `value`, an expression over its answer, in the order's note. */
async function callOnce(
  settings,
  respond?: Respond,
  { value = 'V["r"]["body"]', limits = {} } = {},
) {
  const peer = await startPeer(respond);
  const call = { rule: 'restCall', as: 'r', ...settings, url: peer.url + (settings.url ?? '') };
  const keep = { rule: 'setField', field: 'note', value: `"" & ${value}` };
  const shop = await openShop([call, keep], { peers: [peer], limits });
  const { status, body } = await shop.approve('admin', { fields: { title: AWKWARD } });
  return { heard: peer.heard, status, note: body.document?.fields.note, error: body.error };
}

function inTurn(...answers: Said[]): Respond {
  return () => answers.shift() ?? {};
}

describe('requests', () => {
  test.each(HTTP_METHODS)('%s goes out as written', async (method) => {
    const { heard, status } = await callOnce({ method });
    expect([status, heard.map((request) => request.method)]).toEqual([200, [method]]);
  });

  test('a value stays text in the address, a header and a JSON body', async () => {
    const { heard } = await callOnce({
      url: '/orders/{{F["title"]}}?q={{F["title"]}}',
      headers: { 'X-Title': '{{F["title"]}}' },
      body: '{ "title": "Re: {{F["title"]}}", "amount": {{F["amount"]}}, "note": {{F["note"]}} }',
    });
    const [{ method, url, headers, text }] = heard;
    const encoded = encodeURIComponent(AWKWARD);
    expect([method, url]).toEqual(['POST', `/orders/${encoded}?q=${encoded}`]);
    expect(Buffer.from(String(headers['x-title']), 'latin1').toString()).toBe(AWKWARD);
    expect(headers['content-type']).toBe('application/json');
    expect(JSON.parse(text)).toEqual({ title: `Re: ${AWKWARD}`, amount: 10.5, note: null });
  });

  test('a value stays text in a form', async () => {
    const headers = { 'Content-Type': 'application/x-www-form-urlencoded' };
    const { heard } = await callOnce({ headers, body: 'title={{F["title"]}}&b=1' });
    expect(Object.fromEntries(new URLSearchParams(heard[0].text))).toEqual({
      title: AWKWARD,
      b: '1',
    });
  });

  test('text that only starts with a bracket is not taken for JSON', async () => {
    const { heard } = await callOnce({ body: '[urgent] {{F["title"]}}' });
    expect(heard[0].text).toBe(`[urgent] ${AWKWARD}`);
  });
});

describe('answers', () => {
  test('rules read the status, the headers and JSON with all its digits', async () => {
    const answer = { status: 201, headers: { 'X-Ref': 'A7' }, body: '{"id": 9007199254740993}' };
    const value =
      'V["r"]["status"] & " " & V["r"]["headers"]["x-ref"] & " " & V["r"]["body"]["id"]';
    expect((await callOnce({}, () => answer, { value })).note).toBe('201 A7 9007199254740993');
  });

  test('G12: JSON that is nested without end stays text', async () => {
    const body = '['.repeat(3_000) + ']'.repeat(3_000);
    expect((await callOnce({}, () => ({ body }))).note).toBe(body);
  });

  test('an error fails the rule, unless errors are allowed', async () => {
    const respond = () => ({ status: 402, body: 'No funds' });
    expect((await callOnce({}, respond)).error.message).toContain('402 No funds');
    expect((await callOnce({ allowErrors: true }, respond)).note).toBe('No funds');
  });

  test.each([{ status: 402, body: 'No funds' }, { hangUp: true }])(
    'G6: only an admin is told why a call failed: %j',
    async (said) => {
      const peer = await startPeer(() => said);
      const shop = await openShop([{ rule: 'restCall', url: peer.url }], { peers: [peer] });
      const [forAnn, forAdmin] = [await shop.approve('ann'), await shop.approve('admin')];
      expect(forAnn.body.error.code).toBe('failed');
      expect(JSON.stringify(forAnn.body)).not.toMatch(/funds|402|closed|127\./);
      expect(forAdmin.body.error.message).toMatch(/funds|closed/);
    },
  );

  test('G12: a silent system and a huge answer each hit a limit', async () => {
    const silent = await callOnce({ timeout: 0.05 }, () => new Promise(() => undefined));
    expect(silent.error.message).toContain('No answer came in 0.05 s');
    const huge = () => ({ body: 'x'.repeat(2_000) });
    const { error, heard } = await callOnce({ retries: 2 }, huge, { limits: { callBytes: 1_000 } });
    expect(error.message).toContain('at most 1000 bytes');
    expect(heard).toHaveLength(1);
  });
});

describe('retries', () => {
  test('a network fault, a 429 and a 5xx are tried again under one key', async () => {
    const respond = inTurn({ hangUp: true }, { status: 429 }, { status: 503 }, { body: 'paid' });
    const { heard, note } = await callOnce({ retries: 3 }, respond);
    const key = heard[0].headers['idempotency-key'];
    expect([note, key]).toEqual(['paid', expect.any(String)]);
    expect(heard.map(({ headers }) => headers['idempotency-key'])).toEqual([key, key, key, key]);
  });

  test.each([
    [{ status: 400 }, 1],
    [{ status: 500 }, 3],
    [{ status: 429, headers: { 'retry-after': '3600' } }, 1],
  ])('%j is tried %i times', async (said, tries) => {
    const { heard, status } = await callOnce({ retries: 2 }, () => said);
    expect([status, heard.length]).toEqual([422, tries]);
  });
});

describe('the guard', () => {
  test.each(['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]'])(
    'this machine is refused as %s',
    async (host) => {
      const [peer, other] = [await startPeer(), await startPeer()];
      const rules = [{ rule: 'restCall', url: `http://${host}:${peer.port}` }];
      const { body } = await (await openShop(rules, { peers: [other] })).approve('admin');
      expect(body.error.message).toContain('DOCKET_ALLOW_HOSTS');
      expect(peer.heard).toEqual([]);
    },
  );

  test('a listed name is allowed, and credentials in the address are sent', async () => {
    const peer = await startPeer();
    const rules = [{ rule: 'restCall', url: `http://ann:p%40ss@localhost:${peer.port}` }];
    await (await openShop(rules, { peers: [{ host: 'localhost' }] })).approve();
    expect(peer.heard[0].headers.authorization).toBe(`Basic ${btoa('ann:p@ss')}`);
  });

  test('a redirect is checked too', async () => {
    const hidden = await startPeer();
    const { error } = await callOnce({}, () => ({
      status: 302,
      headers: { location: hidden.url },
    }));
    expect(error.message).toContain('DOCKET_ALLOW_HOSTS');
    expect(hidden.heard).toEqual([]);
  });

  test('G12: redirects end', async () => {
    const { error } = await callOnce({}, () => ({ status: 307, headers: { location: '/' } }));
    expect(error.message).toContain('more than 5 times');
  });

  test('G6: headers and a body follow a redirect only within their origin', async () => {
    const other = await startPeer();
    const peer = await startPeer(({ url }) => ({
      status: 307,
      headers: { location: url === '/' ? '/moved' : other.url },
    }));
    const call = { rule: 'restCall', url: peer.url, headers: { 'X-Key': 'k', Accept: 'text/csv' } };
    const shop = await openShop([call, { ...call, body: 'key=k' }], { peers: [peer, other] });
    expect((await shop.approve('admin')).body.error.message).toContain('its body may not go');
    expect(peer.heard.map(({ headers }) => headers['x-key'])).toEqual(['k', 'k', 'k', 'k']);
    expect(other.heard.map(({ headers }) => [headers['x-key'], headers.accept])).toEqual([
      [undefined, 'text/csv'],
    ]);
  });
});
