import { on, once } from 'node:events';
import * as decoding from 'lib0/decoding';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { DOCKET, encodeDeviceMessage, readFrame, YJS_SYNC } from '#shared/protocol/codec';
import { CLOSE, PROTOCOL_VERSION, SUBPROTOCOL, SYNC_PATH } from '#shared/protocol/messages';
import { startOrders } from './testing/orders';

/** Yjs's first sync step, from a document that holds nothing. */
const FIRST_STEP = Uint8Array.of(YJS_SYNC, 0, 1, 0);

function connect({ url, token }, path = SYNC_PATH) {
  const socket = new WebSocket(url.replace('http', 'ws') + path, [SUBPROTOCOL, token]);
  onTestFinished(() => socket.terminate());
  socket.on('open', () => {
    const hello = { protocol: PROTOCOL_VERSION, device: 'tablet', now: Date.now() };
    socket.send(FIRST_STEP);
    socket.send(encodeDeviceMessage({ kind: 'hello', ...hello }));
  });
  return socket;
}

async function frameWith(socket, key) {
  for await (const [bytes] of on(socket, 'message')) {
    const decoder = decoding.createDecoder(bytes);
    const frame = decoding.readVarUint(decoder) === DOCKET && readFrame(decoder);
    if (frame?.[key]) return frame;
  }
}

const closeCode = async (socket) => (await once(socket, 'close'))[0];

test('a device that speaks at once is heard, and hears of a write over REST', async () => {
  const server = await startOrders();
  const socket = connect(server.as('ann'));
  await frameWith(socket, 'complete');
  expect(socket.protocol).toBe(SUBPROTOCOL);

  const news = frameWith(socket, 'wholes');
  const order = await server.as('ann').create('order', { title: 'Pumps' });
  expect((await news).wholes).toMatchObject([{ document: order }]);
});

test('a bad token opens a socket, so that its close code can say why', async () => {
  const server = await startOrders();
  const socket = connect({ url: server.url, token: 'docket_forged' });
  const heard = [];
  socket.on('message', (bytes) => heard.push(bytes));
  expect(await closeCode(socket)).toBe(CLOSE.signedOut);
  expect(heard).toEqual([]);
});

test.each([
  ['signing out', CLOSE.signedOut, (server) => server.as('ann').call('POST', '/logout')],
  [
    'deactivation',
    CLOSE.signedOut,
    (server) => server.admin.call('PATCH', '/users/ann', { active: false }),
  ],
  ['an oversized message', 1009, (_server, socket) => socket.send(new Uint8Array(9 * 1024 ** 2))],
  ['a stopping server', 1001, (server) => server.stop()],
])('%s closes an open socket with %i', async (_cause, code, provoke) => {
  const server = await startOrders();
  const socket = connect(server.as('ann'));
  await frameWith(socket, 'complete');
  const closed = closeCode(socket);
  await provoke(server, socket);
  expect(await closed).toBe(code);
});

test('no other path takes a socket', async () => {
  const server = await startOrders();
  const [error] = await once(connect(server.as('ann'), '/elsewhere'), 'error');
  expect(error.message).toContain('404');
});
