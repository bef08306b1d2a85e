import { expect, test } from 'vitest';
import { DRAFT_PATH, SYNC_PATH } from '#shared/protocol/messages';
import { PASSWORD, startTestServer } from '../../server/testing/server';
import { addressOf, requestsIn, routeTable } from './testing/routes';
import { ask, openScene } from './testing/scene';
import { openSocket } from './testing/sockets';

const OURS = 'https://docket.example.test';
const THEIRS = 'https://other.example.test';
const PROXIED = { 'x-forwarded-for': '192.0.2.1' };

test.each([
  ['a program', true, {}],
  ['our page', true, (url) => ({ origin: url })],
  ['our page, by the browser’s word', true, { origin: OURS, 'sec-fetch-site': 'same-origin' }],
  [
    'our page, through a proxy that names us',
    true,
    { origin: `${OURS}:8443`, 'x-forwarded-host': 'docket.example.test' },
  ],
  ['our page, through a proxy that does not', true, { origin: OURS, ...PROXIED }],
  ['our page at its public address', true, { origin: OURS }, OURS],
  ['another site', false, { origin: THEIRS }],
  ['another port', false, { origin: 'http://127.0.0.1:1' }],
  ['a sandboxed frame', false, { origin: 'null' }],
  [
    'a sibling site, by the browser’s word',
    false,
    { origin: THEIRS, 'sec-fetch-site': 'same-site', ...PROXIED },
  ],
  [
    'another site, through a proxy that names us',
    false,
    { origin: THEIRS, 'x-forwarded-host': 'docket.example.test', ...PROXIED },
  ],
  ['another site than our public address', false, { origin: THEIRS, ...PROXIED }, OURS],
])('%s may write and open sockets: %s', async (_who, isAllowed, given, publicUrl = undefined) => {
  const { admin, url } = await startTestServer({ publicUrl });
  const headers = typeof given === 'function' ? given(url) : given;
  expect((await admin.send('POST', '/tokens', { name: 'Robot' }, headers)).status).toBe(
    isAllowed ? 200 : 403,
  );
  for (const path of [SYNC_PATH, DRAFT_PATH]) {
    const ending = await openSocket(admin, path, headers).then(() => 'open', String);
    expect(ending).toContain(isAllowed ? 'open' : '403');
  }
});

test('no route takes a write from another site, or lets one read its answer', async () => {
  const scene = await openScene();
  const headers = { origin: THEIRS, 'content-type': 'text/plain' };
  for (const { route, method, values } of requestsIn(routeTable(scene))) {
    const path = addressOf(route, values);
    const asked = { ...headers, 'access-control-request-method': method };
    const preflight = await ask(scene.as('nobody'), 'OPTIONS', path, undefined, asked);
    const answer = await ask(scene.as('outsider'), method, path, values.body, headers);
    if (method !== 'GET') expect.soft(String(answer.bytes), route).toContain('another site');
    const names = [preflight, answer].flatMap((it) => [...it.headers.keys()]);
    expect.soft(names.join(), route).not.toMatch(/access-control|cookie/);
  }
});

test('a token counts only in its header, and signing in sets no cookie', async () => {
  const { anonymous } = await startTestServer();
  const { body, headers } = await anonymous.send('POST', '/login', {
    username: 'admin',
    password: PASSWORD,
  });
  expect(headers.getSetCookie()).toEqual([]);
  const { token } = body;
  const unasked = { cookie: `token=${token}`, authorization: `Basic ${btoa(`admin:${PASSWORD}`)}` };
  expect((await anonymous.send('POST', `/logout?token=${token}`, { token }, unasked)).status).toBe(
    401,
  );
});

test('another site cannot complete the set-up, even with its link', async () => {
  const { anonymous, setupLink } = await startTestServer({ isFresh: true });
  const body = JSON.stringify({ token: setupLink.split('#')[1], password: PASSWORD });
  expect((await anonymous.send('POST', '/setup', body, { origin: THEIRS })).status).toBe(403);
  expect((await anonymous.send('POST', '/setup', body)).status).toBe(200);
});
