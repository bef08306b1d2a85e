import { once } from 'node:events';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { CLOSE } from '#shared/protocol/messages';
import { connectTablet } from '../devices/testing/tablet';
import { startServer } from '../start';
import { startPostgres } from '../store/testing/postgres';
import { Client } from '../testing/client';
import { PASSWORD, startTestServer } from '../testing/server';
import { startProvider } from './testing/provider';
import { MAX_FAILURES } from './throttle';

const publicUrl = 'https://docket.example.test';

let postgres;

beforeAll(async () => {
  postgres = await startPostgres();
  return postgres.close;
});

async function startTwo(options) {
  const databaseUrl = await postgres.createDatabase();
  const shared = { databaseUrl, publicUrl, reach: { allowHosts: ['127.0.0.1'] } };
  const first = await startTestServer({ ...shared, ...options });
  const second = await startServer({ ...shared, data: first.data, port: 0 });
  onTestFinished(() => second.close());
  return { first, second: new Client(second.url) };
}

test("one server's set-up link works on another, and then on neither", async () => {
  const { first, second } = await startTwo({ isFresh: true });
  const body = { token: new URL(first.setupLink).hash.slice(1), password: PASSWORD };
  expect((await second.send('POST', '/setup', body)).status).toBe(200);
  expect(await first.anonymous.call('GET', '/setup')).toEqual({ needed: false });
  expect((await first.anonymous.send('POST', '/setup', body)).status).toBe(403);
});

test('guesses spread over two servers meet one limit', async () => {
  const { first, second } = await startTwo({ users: { ann: [] } });
  const guess = { username: 'ann', password: 'a guess' };
  const replies = Array.from({ length: MAX_FAILURES.pair + 2 }, (_, index) =>
    (index % 2 ? first.anonymous : second).send('POST', '/login', guess),
  );
  const statuses = (await Promise.all(replies)).map(({ status }) => status).sort();
  expect(statuses).toEqual([...Array(MAX_FAILURES.pair).fill(401), 429, 429]);
});

test('a sign-in begun on one server ends on another, where the first can revoke it', async () => {
  const { first, second } = await startTwo({});
  const provider = await startProvider(publicUrl, { zoe: {} });
  onTestFinished(provider.close);
  await first.admin.call('PUT', '/provider', { ...provider.settings, admitsEveryone: true });
  const { url, ticket } = await first.anonymous.call('POST', '/provider/begin');
  const response = (await provider.visit(url, 'zoe')).hash.slice(1);
  const { token } = await second.call('POST', '/provider/finish', { ticket, response });

  const { socket } = await connectTablet({ url: second.url, token });
  const closing = once(socket, 'close');
  await first.core.committer.poll();
  const { signIns } = await first.admin.call('GET', '/users/zoe/sign-ins');
  await first.admin.call('DELETE', `/users/zoe/sign-ins/${signIns[0].id}`);
  expect((await closing)[0]).toBe(CLOSE.signedOut);
});
