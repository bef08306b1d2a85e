import { expect, test } from 'vitest';
import { Client } from '../testing/client';
import { startTestServer } from '../testing/server';

async function start() {
  const clock = { now: Date.now() };
  const server = await startTestServer({ users: { ann: [] }, now: () => clock.now });
  const issue = async () =>
    (await server.admin.call('POST', '/enrolments', { username: 'ann', name: 'Van 3' })).token;
  const redeem = (token) => server.anonymous.send('POST', '/enrol', { token });
  return { server, clock, issue, redeem };
}

test('a code signs its user in once, however often it is looked at or raced for', async () => {
  const { server, issue, redeem } = await start();
  const token = await issue();
  expect(await server.anonymous.call('POST', '/enrol/preview', { token })).toEqual({
    displayName: 'ann',
  });

  const replies = await Promise.all([redeem(token), redeem(token), redeem(token)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 404, 404]);
  const { body } = replies.find(({ status }) => status === 200);
  expect(body.name).toBe('Van 3');
  expect((await new Client(server.url, body.token).call('GET', '/me')).username).toBe('ann');
});

test.each([
  ['ten minutes', ({ clock }) => (clock.now += 10 * 60_000)],
  ['a newer code', ({ issue }) => issue()],
  [
    'a new password',
    ({ server }) => server.admin.call('PATCH', '/users/ann', { password: 'nine blue teapots' }),
  ],
  ['deactivation', ({ server }) => server.admin.call('PATCH', '/users/ann', { active: false })],
])('a code is no good after %s', async (_, happen) => {
  const scene = await start();
  const token = await scene.issue();
  await happen(scene);
  expect((await scene.redeem(token)).body.error.message).toContain('expired or been used');
});

test('only an admin makes a code, and the code is no token', async () => {
  const { server, issue } = await start();
  expect((await server.as('ann').send('POST', '/enrolments', { username: 'ann' })).status).toBe(
    403,
  );
  expect((await new Client(server.url, await issue()).send('GET', '/me')).status).toBe(401);
});
