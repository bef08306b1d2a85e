import { once } from 'node:events';
import { expect, test } from 'vitest';
import { times } from '../../server/http/testing/orders';
import { startTestServer } from '../../server/testing/server';
import { FIRST_STEP, HELLO, openSocket, textMessage } from './testing/sockets';
import { storeApp } from './testing/store';

/** The largest message is then one megabyte, and a user's sockets may hold 16. */
const limits = { documentBytes: 256 * 1024 };
const NEARLY_LARGEST = 1_000_000;
const CUT_OFF = { code: 1013, reason: expect.stringContaining('at most 16777216 bytes') };

async function open(options = {}) {
  const users = { ann: ['staff'], bob: ['staff'] };
  const server = await startTestServer({ app: storeApp(), users, limits, ...options });
  return { server, ann: server.as('ann'), bob: server.as('bob') };
}

function create(line, id, content = '') {
  const command = { id, kind: 'create', type: 'box', document: id, fields: { content } };
  return line.send({ kind: 'command', command }).verdictOn(id);
}

async function connect(client, hello = {}) {
  return (await openSocket(client)).send(FIRST_STEP, { ...HELLO, ...hello });
}

/** Whether the socket is still open once the server has read all that it was sent. */
function survives({ socket, closed }) {
  socket.ping();
  const pong = once(socket, 'pong').catch(() => closed);
  return Promise.race([pong, closed]).then((it) => Array.isArray(it));
}

test('G12: unfinished messages of one user are bounded together, and light sockets work on', async () => {
  const { ann, bob } = await open();
  const [light, others] = [await connect(ann), await connect(bob)];
  const heavy = await times(40, () => openSocket(ann));
  for (const line of heavy) {
    line.socket.send(new Uint8Array(NEARLY_LARGEST), { fin: false });
    await survives(line);
  }
  expect((await Promise.all(heavy.map(survives))).filter(Boolean)).toHaveLength(16);
  expect(await Promise.race(heavy.map(({ closed }) => closed))).toEqual(CUT_OFF);
  expect(await create(light, 'first')).toMatchObject({ state: 'applied' });
  expect(await create(others, 'second', 'x'.repeat(200_000))).toMatchObject({ state: 'applied' });
});

test('G12: so are the greetings that its sockets keep, until they close', async () => {
  const { ann } = await open();
  const cursor = { epoch: 'x'.repeat(NEARLY_LARGEST), edition: 0, people: '', personal: 0 };
  const greet = () => connect(ann, { cursor: { ...cursor, types: {} } });
  const lines = [];
  for (let number = 0; number < 20; number += 1) {
    lines.push(await greet());
    await lines.at(-1).until((frame) => frame.complete);
  }
  expect((await Promise.all(lines.map(survives))).filter(Boolean)).toHaveLength(16);

  for (const { socket } of lines) socket.close();
  await Promise.all(lines.map(({ closed }) => closed));
  await expect.poll(async () => survives(await greet())).toBe(true);
});

test('G12: and so is what they are sent and do not read', async () => {
  const { server, ann } = await open();
  await times(60, () => ann.create('box', { content: 'x'.repeat(250_000) }));
  const lines = await times(60, () => openSocket(ann));
  for (const line of lines) line.send(FIRST_STEP, HELLO).socket.pause();
  // A socket that does not read learns that it was cut off only by writing.
  const isAnyCut = () => lines.some(({ socket }) => (socket.ping(), socket.readyState > 1));
  await expect.poll(isAnyCut, { timeout: 60_000 }).toBe(true);
  expect(await create(await connect(server.as('bob')), 'first')).toMatchObject({
    state: 'applied',
  });
});

test('what has been dealt with no longer counts, also from sockets that closed halfway', async () => {
  const { server, ann } = await open();
  for (let round = 0; round < 30; round += 1) {
    const line = await connect(ann);
    await line.until((frame) => frame.complete);
    // The second command still waits for the first when the socket closes.
    void server.core.committer.write(() => line.closed);
    for (const length of [0, 900_000]) {
      const id = `box${round}x${length}`;
      const command = { id, kind: 'create', type: 'box', document: id };
      line.send(textMessage(JSON.stringify({ kind: 'command', command }).padEnd(length)));
    }
    const { reason } = await line.send(textMessage('Not a message')).closed;
    expect(reason).toBe('A message could not be read.');
  }
  await server.core.committer.idle();
  expect(await create(await connect(ann), 'last')).toMatchObject({ state: 'applied' });
});
