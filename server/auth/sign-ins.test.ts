import { once } from 'node:events';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { CLOSE, DRAFT_PATH, SUBPROTOCOL } from '#shared/protocol/messages';
import { connectTablet } from '../devices/testing/tablet';
import { Client } from '../testing/client';
import { PASSWORD, startTestServer } from '../testing/server';

async function start() {
  const server = await startTestServer({ users: { ann: { admin: true }, bob: [] } });
  const body = { username: 'ann', password: PASSWORD };
  const reply = await server.anonymous.send('POST', '/login', body, { 'user-agent': 'Tablet/1' });
  const { signIns } = await server.as('ann').call('GET', '/me/sign-ins');
  return { server, signIns, tablet: new Client(server.url, reply.body.token) };
}

test("a user's sign-ins are listed for them and for admins, and for nobody else", async () => {
  const { server, signIns } = await start();
  expect(signIns).toMatchObject([
    { method: 'password', address: '127.0.0.1', browser: 'Tablet/1', isCurrent: false },
    { isCurrent: true },
  ]);
  expect((await server.admin.call('GET', '/users/ANN/sign-ins')).signIns).toHaveLength(2);

  const bob = server.as('bob');
  expect((await bob.send('GET', '/users/ann/sign-ins')).status).toBe(403);
  expect((await bob.send('DELETE', `/users/ann/sign-ins/${signIns[0].id}`)).status).toBe(403);
  expect((await bob.send('DELETE', `/me/sign-ins/${signIns[0].id}`)).status).toBe(404);
});

test.each([
  ['ann', '/me'],
  ['admin', '/users/ann'],
])('revoking by %s closes the sockets of that sign-in, and no other', async (username, owner) => {
  const { server, signIns, tablet } = await start();
  const [revoked, other] = [
    await connectTablet(tablet),
    await connectTablet(server.as('ann'), 'b'),
  ];
  const draft = new WebSocket(server.url.replace('http', 'ws') + DRAFT_PATH, [
    SUBPROTOCOL,
    tablet.token,
  ]);
  await once(draft, 'message');
  const closings = [revoked.socket, draft].map(async (it) => (await once(it, 'close'))[0]);

  await server.as(username).call('DELETE', `${owner}/sign-ins/${signIns[0].id}`);
  expect(await Promise.all(closings)).toEqual([CLOSE.signedOut, CLOSE.signedOut]);
  expect((await tablet.send('GET', '/me')).status).toBe(401);
  expect(other.socket.readyState).toBe(WebSocket.OPEN);
});
