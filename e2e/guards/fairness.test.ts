import { once } from 'node:events';
import { connect } from 'node:net';
import * as encoding from 'lib0/encoding';
import { expect, onTestFinished, test, vi } from 'vitest';
import { YJS_AWARENESS } from '#shared/protocol/codec';
import { DRAFT_PATH } from '#shared/protocol/messages';
import { planCommand } from '../../server/commit/commands';
import { runLocked } from '../../server/commit/plans';
import { times } from '../../server/http/testing/orders';
import { PASSWORD, startTestServer } from '../../server/testing/server';
import { FIRST_STEP, HELLO, openSocket } from './testing/sockets';
import { SLOW_FILTER, storeApp } from './testing/store';

const NOTE = {
  name: 'note',
  create: ['staff'],
  fields: [{ name: 'text', type: 'text' }],
  accessGroups: [{ name: 'owner', members: ['creator'], grants: [{ edit: '*' }] }],
};

async function open(options = {}) {
  const server = await startTestServer({
    app: storeApp(),
    users: { ann: ['staff'], bob: ['staff'] },
    ...options,
  });
  return { server, ann: server.as('ann'), bob: server.as('bob') };
}

/** How many of the flood were still to be answered when the other's work was done. */
async function leftAfter(flood, other) {
  let left = flood.length;
  for (const request of flood) void request.then(() => (left -= 1));
  await Promise.race(flood);
  await other();
  const leftThen = left;
  await Promise.all(flood);
  return leftThen;
}

test('G12: one user’s heavy searches wait for each other, and nobody else waits for them all', async () => {
  const { ann, bob } = await open();
  await ann.create('box', { content: 'é'.repeat(100_000) });
  const flood = Array.from({ length: 30 }, () => ann.list('box', { filter: SLOW_FILTER }));
  expect(await leftAfter(flood, () => bob.list('box'))).toBeGreaterThan(15);
});

/** Each makes ready, and gives the function that searches and tells how many it found. */
const SEARCHES = {
  'a list': (admin) => async () => (await admin.list('box', { filter: SLOW_FILTER })).length,
  'a rule': (admin, box) => async () => (await admin.act(box, 'count')).fields.count,
  // Its request tries the filter too, so the run is held until that is over.
  async 'a bulk action'(admin, box, server) {
    await admin.call('POST', '/queue/hold');
    await admin.call('POST', '/bulk/box/touchAll?wait=false', { filter: SLOW_FILTER });
    return async () => {
      await admin.call('POST', '/queue/resume');
      await server.settle();
      return (await admin.read(box)).fields.count;
    };
  },
};

test.each(Object.keys(SEARCHES))(
  'G12: others read and write during the slow search of %s',
  async (kind) => {
    const count = [
      { rule: 'query', type: 'box', filter: SLOW_FILTER, as: 'found' },
      { rule: 'setField', field: 'count', value: 'COUNT(V["found"])' },
    ];
    const app = storeApp({ count }, { types: [NOTE] });
    const { server, bob } = await open({ app, limits: { querySeconds: 300 } });
    const { admin } = server;
    const content = 'é'.repeat(server.databaseUrl ? 40_000 : 200_000);
    await times(4, () => admin.create('box', { content }));
    const box = await admin.create('box', { content: 'n149' });

    const search = await SEARCHES[kind](admin, box, server);
    let hasEnded = false;
    const searching = search().finally(() => (hasEnded = true));
    let rounds = 0;
    for (; !hasEnded; rounds += 1) await bob.read(await bob.create('note'));
    expect(await searching).toBe(1);
    expect(rounds).toBeGreaterThan(5);
  },
);

test('G12: one user’s bulk action lets the writes of others through', async () => {
  const { server, ann, bob } = await open();
  await ann.call('POST', '/import/box', `label\n${'a\n'.repeat(5_000)}`);
  const run = await ann.call('POST', '/bulk/box/touchAll?wait=false', { filter: '' });
  await bob.create('box');
  expect((await ann.call('GET', `/runs/${run.id}`)).finishedAt).toBeNull();
  await server.settle();
});

test('G12: a flood of sign-ins from one address holds up no other address', async () => {
  const { server } = await open({ trustProxy: '127.0.0.1' });
  const signIn = (username, address) =>
    server.anonymous.send(
      'POST',
      '/login',
      { username, password: PASSWORD },
      { 'x-forwarded-for': address },
    );
  const flood = Array.from({ length: 40 }, () => signIn('ann', '192.0.2.1'));
  expect(await leftAfter(flood, () => signIn('bob', '192.0.2.2'))).toBeGreaterThan(20);
  // Forty tablets at one address are a flood too, and none is turned away.
  expect(new Set((await Promise.all(flood)).map(({ status }) => status))).toEqual(new Set([200]));
});

test('forty tablets on one account, each with a request that waits, are not held up', async () => {
  const { ann } = await open();
  const verdicts = await times(40, async (number) => {
    const id = `tablet${number}`;
    ann.send('GET', '/notifications?after=0').catch(() => undefined);
    await Promise.all([ann.list('box'), ann.call('POST', '/files?name=a', id)]);
    const command = { id, kind: 'create', type: 'box', document: id };
    const line = await openSocket(ann);
    return (
      await line
        .send(FIRST_STEP, { ...HELLO, device: id }, { kind: 'command', command })
        .verdictOn(id)
    ).state;
  });
  expect(new Set(verdicts)).toEqual(new Set(['applied']));
});

test('a thousand devices connect at once, even on one account', async () => {
  const { ann } = await open();
  const frames = await times(1_000, async (number) => {
    const line = await openSocket(ann);
    return line
      .send(FIRST_STEP, { ...HELLO, device: `tablet${number}` })
      .until((it) => it.complete);
  });
  expect(frames).not.toContain(undefined);
});

test('G12: requests whose connection is cut give their places back', async () => {
  const { server, ann } = await open({ limits: { waitingRequests: 400 } });
  const request = (path) =>
    `GET /api${path} HTTP/1.1\r\nHost: docket\r\nAuthorization: Bearer ${ann.token}\r\n\r\n`;
  await ann.call('GET', '/me');
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  socket.write(request('/me') + request('/notifications?after=0').repeat(300));
  await once(socket, 'data');
  socket.destroy();
  expect(await ann.list('box')).toEqual([]);
});

test('G12: an admin who stops reading the draft room is let go, and the others stay', async () => {
  const { server } = await open();
  const [stalled, talker] = await times(2, () => openSocket(server.admin, DRAFT_PATH));
  await stalled.until(() => true);
  stalled.socket.pause();
  for (let clock = 1; clock <= 60; clock += 1) {
    const update = encoding.encode((it) => {
      for (const number of [1, 7, clock]) encoding.writeVarUint(it, number);
      encoding.writeVarString(it, JSON.stringify({ name: 'x'.repeat(1_000_000) }));
    });
    const presence = encoding.encode((it) => {
      encoding.writeVarUint(it, YJS_AWARENESS);
      encoding.writeVarUint8Array(it, update);
    });
    expect(
      await talker.send(presence).until((_frame, bytes) => bytes.length > 1_000_000),
    ).toBeDefined();
  }
  stalled.socket.resume();
  expect((await stalled.closed).reason).toContain('too slow');
  expect(stalled.heard.length).toBeLessThan(60);
});

test('G12: a run that keeps going stale may hold the lock only so long', async () => {
  const spin = { rule: 'loop', over: 'SPLIT(REPEAT("x,", 5000), ",")', rules: [] };
  const { server } = await open({ app: storeApp({ spin: [spin] }) });
  const { core, admin } = server;
  const { id } = await admin.create('box');
  const command = { id: 'spin', kind: 'act', type: 'box', document: id, action: 'spin' };
  // By the server's stopwatch, each look at it takes a second.
  let now = performance.now();
  vi.spyOn(performance, 'now').mockImplementation(() => (now += 1_000));
  onTestFinished(() => vi.restoreAllMocks());

  const { verdict } = await core.committer.write((transaction) =>
    runLocked(transaction, (view) => {
      view.attempts.count = 3;
      return planCommand(core, { command, username: 'admin' })(view);
    }),
  );
  expect(verdict.problem.message).toContain('at most 15 seconds');
});
