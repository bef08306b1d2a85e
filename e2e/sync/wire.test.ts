import * as encoding from 'lib0/encoding';
import { expect, test, vi } from 'vitest';
import { writeSyncStep1, writeSyncStep2, writeUpdate } from 'y-protocols/sync';
import * as Y from 'yjs';
import { DOCKET, encodeDeviceMessage, YJS_SYNC } from '#shared/protocol/codec';
import { CLOSE, COMMAND_WINDOW, PROTOCOL_VERSION } from '#shared/protocol/messages';
import { startJobs } from './testing/jobs';
import { idle } from './testing/turns';

async function bytesDuring(world, directions, work) {
  let total = 0;
  for (const direction of directions) {
    world.network.on(direction, (bytes) => (total += bytes.length));
  }
  await work();
  await world.settle();
  return total;
}

test('a change to one field of a large document reaches a device in 300 bytes at most', async () => {
  const { world, server, tablet } = await startJobs();
  const id = crypto.randomUUID();
  await server.create('job', id, { worker: 'ann', notes: 'A long story. '.repeat(1_000) });
  await world.settle();

  const bytes = await bytesDuring(world, ['down'], () => server.edit(id, { p: 'Loose railing' }));
  expect(tablet.replica.document(id).fields.p).toBe('Loose railing');
  expect(bytes).toBeLessThanOrEqual(300);
});

test('reconnecting with nothing to tell takes 1 kB at most, both ways together', async () => {
  const { world, server, tablet } = await startJobs((job, app) => {
    app.types.push({ name: 'site' }, { name: 'checklist' });
  });
  await Promise.all(
    Array.from({ length: 500 }, (_, n) => server.create('job', `j${n}`, { worker: 'ann' })),
  );
  await world.settle();

  const bytes = await bytesDuring(world, ['up', 'down'], () => tablet.restart());
  expect(tablet.replica.connection).toBe('online');
  expect(tablet.replica.documents('job')).toHaveLength(502);
  expect(bytes).toBeLessThanOrEqual(1_000);
});

test('G12: a slow reader is not buffered for without end, holds up nobody, and catches up', async () => {
  const { world, server, tablet } = await startJobs();
  tablet.wire.isSlow = true;
  for (let number = 0; number < 60; number += 1) {
    await server.edit('x', { p: String(number).padEnd(100_000) + '.' });
    await idle();
  }
  expect(server.document('x').version).toBe(61);
  expect(tablet.wire.server.bufferedAmount).toBeLessThan(1_500_000);

  await world.settle();
  expect(tablet.replica.document('x').fields.p).toBe(server.document('x').fields.p);
});

test('G2: an outbox longer than the window arrives whole and in order', async () => {
  const { server, tablet } = await startJobs();
  tablet.goOffline();
  const values = Array.from({ length: 2.5 * COMMAND_WINDOW }, (_, number) => `Value ${number}`);
  for (const p of values) await tablet.tab.save('x', { p });
  await tablet.goOnline();

  const written = server.history('x').slice(1);
  expect(written.map(({ changes }) => changes[0].new)).toEqual(values);
});

function encoded(kind, write) {
  return encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, kind);
    write(encoder);
  });
}

const step1 = encoded(YJS_SYNC, (encoder) => writeSyncStep1(encoder, new Y.Doc()));
const greeting = { kind: 'hello', protocol: PROTOCOL_VERSION, device: 'tablet', now: 0 };
const hello = encodeDeviceMessage(greeting);
const edit = { id: 'edit1', kind: 'edit', type: 'job', document: 'x', fields: { p: 'Sent' } };
const command = (more) => encodeDeviceMessage({ kind: 'command', command: { ...edit, ...more } });
const text = (json) => encoded(DOCKET, (encoder) => encoding.writeVarString(encoder, json));

/** Says just these things on a new socket, with the tablet's token. */
async function say(world, tablet, messages) {
  const socket = new tablet.WebSocket('', ['docket', tablet.token]);
  await world.settle();
  for (const message of messages) socket.send(message);
  await world.settle();
  return socket.wire;
}

test.each([
  ['nothing', [new Uint8Array()]],
  ['text that is not JSON', [step1, text('{')]],
  ['null', [step1, text('null')]],
  ['half a message', [step1, hello.subarray(0, 20)]],
  ['a broken state vector', [Uint8Array.of(YJS_SYNC, 0, 1, 200)]],
  ['an unknown kind of message', [step1, hello, text('{"kind":"shout"}')]],
  ['a command with a bad id', [step1, hello, command({ id: '../x' })]],
  ['a hello before the sync step', [hello]],
  ['a second hello', [step1, hello, hello]],
  ['a command before the hello', [step1, command()]],
  ['commands far beyond the window', [step1, hello, ...Array(300).fill(command())]],
])('a socket that sends %s is closed, and the others go on', async (_what, messages) => {
  const { world, server, tablet } = await startJobs();
  const { wire } = tablet;
  expect((await say(world, tablet, messages)).closeCode).toBe(CLOSE.malformed);
  expect(server.document('x').version).toBe(1);

  await tablet.tab.save('x', { p: 'Unharmed' });
  await world.settle();
  expect(server.document('x').fields.p).toBe('Unharmed');
  expect(tablet.wire).toBe(wire);
});

test('a device of another protocol version is told which of the two is behind', async () => {
  const { world, tablet } = await startJobs();
  const later = encodeDeviceMessage({ ...greeting, protocol: PROTOCOL_VERSION + 1, more: true });
  expect((await say(world, tablet, [step1, later])).closeCode).toBe(CLOSE.ahead);
  const earlier = encodeDeviceMessage({ ...greeting, protocol: PROTOCOL_VERSION - 1 });
  expect((await say(world, tablet, [step1, earlier])).closeCode).toBe(CLOSE.outdated);
});

test('G5: a device’s Yjs update is never applied, to the app or to a document', async () => {
  const { world, server, tablet } = await startJobs();
  const { edition } = (await tablet.stored()).context[0];
  const doc = new Y.Doc();
  doc.getMap('editions').set(String(edition.key), '"Forged"');
  doc.getMap('f').set('p', 'Forged');
  const asUpdate = encoded(YJS_SYNC, (encoder) => writeUpdate(encoder, Y.encodeStateAsUpdate(doc)));
  const asStep2 = encoded(YJS_SYNC, (encoder) => writeSyncStep2(encoder, doc));

  let heard = '';
  world.network.on('down', (bytes) => (heard += Buffer.from(bytes).toString()));
  await say(world, tablet, [step1, asStep2, hello, asUpdate, command()]);
  const newcomer = await world.addDevice('ann');

  expect(server.history('x').at(-1).changes).toEqual([{ field: 'p', old: null, new: 'Sent' }]);
  expect(newcomer.replica.app.definition).toEqual(edition.definition);
  expect(heard).toContain('Sent');
  expect(heard).not.toContain('Forged');
});

test('G6: a revoked token ends its connection, and is sent nothing more', async () => {
  const { world, server, tablet } = await startJobs();
  server.expire(tablet.token);
  await server.setUser('ann', { active: false });
  await server.edit('x', { p: 'After' });
  await world.settle();

  expect(tablet.replica.connection).toBe('signedOut');
  expect(tablet.replica.document('x').fields.p).toBe(null);
});

test('a device whose storage is full says so, retries ever more slowly, and recovers', async () => {
  const { world, server, tablet } = await startJobs();
  tablet.isFull = true;
  await expect(tablet.tab.type('x', { p: 'Typed' })).rejects.toThrow();
  expect(tablet.replica.syncState('x')).toBe('unstored');

  await server.edit('y', { p: 'News' });
  for (let tenths = 0; tenths < 100; tenths += 1) {
    world.network.deliverAll();
    await idle();
    if (world.network.isEmpty) vi.advanceTimersByTime(100);
  }
  expect(tablet.replica.connection).toBe('failing');
  expect(world.errors.splice(0).length).toBeLessThan(8);

  tablet.isFull = false;
  await tablet.tab.send('x');
  await world.settle();
  expect(tablet.replica.connection).toBe('online');
  expect(tablet.replica.document('y').fields.p).toBe('News');
  expect(server.document('x').fields.p).toBe('Typed');
});

test.each([
  ['the document', (job) => job.accessGroups[1].members.push('field:worker')],
  ['the app', (job) => job.accessGroups[1].members.push('user:ann')],
  [
    'an offline filter',
    (job) => {
      job.accessGroups = [{ name: 'all', members: ['group:workers'], grants: [{ view: '*' }] }];
      job.actions = [];
      job.offline = { filter: 'worker = {{USER["name"]}}' };
    },
  ],
])('G6: users of one group share no frame where %s names one of them', async (_by, favourAnn) => {
  const { world, server, tablet } = await startJobs((job) => {
    job.accessGroups[0].members = ['group:workers'];
    favourAnn(job);
  });
  const frames = world.listenTo(await world.addDevice('bob'));
  await server.create('job', 'z', { worker: 'ann', cost: 'Marked' });
  await world.settle();
  expect(tablet.replica.document('z').fields.cost).toBe('Marked');
  expect(JSON.stringify(frames)).not.toContain('Marked');
});
