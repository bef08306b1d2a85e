import { expect, test, vi } from 'vitest';
import { startMailServer } from '../effects/testing/mail-server';
import { writeIdentity } from '../store/identities';
import { Client } from '../testing/client';
import { PASSWORD, startTestServer } from '../testing/server';
import { MAX_REQUESTS } from './reset-mail';

const HOUR = 60 * 60_000;
const NEW = 'quite another one';

async function start(mailOptions = {}) {
  const clock = { time: Date.now() };
  const mail = await startMailServer(mailOptions);
  const server = await startTestServer({
    users: {
      ann: { email: 'ann@example.test' },
      gone: { email: 'gone@example.test', active: false },
      outsider: { email: 'out@example.test', passwordHash: undefined },
      mute: [],
    },
    reach: { smtpUrl: mail.smtpUrl },
    publicUrl: 'https://docket.example.test',
    trustProxy: '127.0.0.1',
    now: () => clock.time,
  });
  const post = (path, body, headers?) => server.anonymous.send('POST', path, body, headers);
  async function mailedLink(username, headers?) {
    const count = mail.received.length;
    await post('/reset/email', { username }, headers);
    const { text } = await vi.waitUntil(() => mail.received[count], 20_000);
    return new URL(/https:\S+/.exec(text)[0]);
  }
  const reset = (token, password = NEW) => post('/reset', { token, password });
  const handOver = async () => (await server.admin.call('POST', '/users/ann/reset')).token;
  return { server, clock, mail, post, mailedLink, reset, handOver };
}

test('a mailed link starts with the public address, survives being opened and works once', async () => {
  const { server, post, mailedLink, reset } = await start();
  const link = await mailedLink(' Ann@Example.test', { 'x-forwarded-host': 'elsewhere.test' });
  expect(link.origin + link.pathname + link.search).toBe('https://docket.example.test/reset');
  const token = link.hash.slice(1);
  expect((await post('/reset/preview', { token })).body).toEqual({ username: 'ann' });
  expect((await reset(token, 'short')).status).toBe(422);
  expect((await server.as('ann').send('GET', '/me')).status).toBe(200);

  const replies = await Promise.all([reset(token), reset(token)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 404]);
  const signedIn = new Client(server.url, replies.find(({ body }) => body.token).body.token);
  expect((await signedIn.call('GET', '/me')).username).toBe('ann');
  expect((await server.as('ann').send('GET', '/me')).status).toBe(401);
  expect((await post('/login', { username: 'ann', password: PASSWORD })).status).toBe(401);
  expect((await post('/login', { username: 'ann', password: NEW })).status).toBe(200);
  for (const path of ['/audit', '/outbox', '/runs']) {
    expect(JSON.stringify(await server.admin.call('GET', path))).not.toContain(token);
  }
});

test('everyone gets one answer, which waits for no mail server, and one limit', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { server, mail, post } = await start({ beforeAnswer: () => held });
  const identity = { issuer: 'https://login.example.test', subject: '1' };
  await server.core.committer.write(({ sql }) => writeIdentity(sql, 'outsider', identity));

  for (const username of ['ann', 'nobody', 'gone', 'mute', 'outsider']) {
    for (let count = 0; count < MAX_REQUESTS.pair; count++) {
      const { status, body } = await post('/reset/email', { username });
      expect([status, body]).toEqual([200, {}]);
    }
    expect((await post('/reset/email', { username })).status).toBe(429);
  }
  release();
  await server.stop();
  const recipients = mail.received.flatMap(({ envelope }) => envelope);
  expect(recipients).toEqual(Array(MAX_REQUESTS.pair).fill('ann@example.test'));
});

test('an email that the mail server refuses shows in the audit log', async () => {
  const { server, mail, post } = await start();
  mail.refusals.set('ann@example.test', 550);
  await post('/reset/email', { username: 'ann' });
  await server.restart();
  expect((await server.admin.call('GET', '/audit?name=ann')).entries).toMatchObject([
    { refusal: 'failed', details: { reason: expect.stringContaining('550') } },
  ]);
});

test('a mailed link lasts an hour, and one from an admin a day', async () => {
  const { clock, post, mailedLink, handOver } = await start();
  const tokens = [await handOver(), (await mailedLink('ann')).hash.slice(1)];
  const statuses = () =>
    Promise.all(tokens.map(async (token) => (await post('/reset/preview', { token })).status));
  clock.time += HOUR;
  expect(await statuses()).toEqual([200, 404]);
  clock.time += 23 * HOUR;
  expect(await statuses()).toEqual([404, 404]);
});

test.each([{ password: NEW }, { email: 'new@example.test' }, { admin: true }, { active: false }])(
  'the change %j withdraws a link',
  async (change) => {
    const { server, reset, handOver } = await start();
    const token = await handOver();
    await server.admin.call('PATCH', '/users/ann', change);
    await server.admin.call('PATCH', '/users/ann', { active: true });
    expect((await reset(token)).status).toBe(404);
  },
);

test.each([{ admin: false }, { active: false }, { password: NEW }])(
  'G6: the change %j of an admin withdraws their links and codes, and no others',
  async (change) => {
    const { server, post, reset, handOver } = await start();
    await server.admin.call('PATCH', '/users/mute', { admin: true });
    const link = await server.as('mute').call('POST', '/users/admin/reset');
    const code = await server.as('mute').call('POST', '/enrolments', { username: 'ann' });
    const other = await handOver();
    await server.admin.call('PATCH', '/users/mute', change);
    const replies = [await reset(link.token), await post('/enrol', { token: code.token })];
    expect([...replies, await reset(other)].map(({ status }) => status)).toEqual([404, 404, 200]);
  },
);

test('with no mail server, the answer says whom to ask', async () => {
  const { anonymous } = await startTestServer();
  const { body } = await anonymous.send('POST', '/reset/email', { username: 'admin' });
  expect(body.error.message).toContain('Ask an admin');
});
