import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import * as Y from 'yjs';
import * as encoding from 'lib0/encoding';
import { writeUpdate } from 'y-protocols/sync';
import { encodeDeviceMessage, YJS_SYNC } from '#shared/protocol/codec';
import { CLOSE, DRAFT_PATH } from '#shared/protocol/messages';
import { joinRoom } from '../../server/draft/testing/room';
import { PASSWORD } from '../../server/testing/server';
import { startJobs } from '../sync/testing/jobs';
import { frameIn } from '../sync/testing/wire';
import { idle } from '../sync/testing/turns';
import { damaged, FUZZ_TIMEOUT, reshaped, runs } from './testing/fuzz';
import { addressOf, requestsIn, routeTable } from './testing/routes';
import { ask, openScene } from './testing/scene';
import { FIRST_STEP, HELLO, openSocket } from './testing/sockets';

vi.setConfig({ testTimeout: FUZZ_TIMEOUT });

test('a damaged sync message gets a verdict or closes its socket, and spoils nobody’s inbox', async () => {
  const { server, as, job } = await openScene();
  const fields = {
    title: 'New',
    notes: 'Long',
    items: [{ _id: job.fields.items[0]._id, text: 'New' }],
    papers: job.fields.papers,
  };
  const command = {
    id: 'ID',
    kind: 'act',
    type: 'job',
    document: job.id,
    action: 'stumble',
    fields,
    base: fields,
    seenVersion: 99,
  };
  const message = { kind: 'command', command };
  const endings = new Set();
  let count = 0;
  const odd = fc.oneof(damaged(encodeDeviceMessage(message)), {
    weight: 4,
    arbitrary: reshaped(message),
  });
  const property = fc.asyncProperty(odd, async (it) => {
    const id = `odd${(count += 1)}`;
    const sent = it?.command?.id === 'ID' ? { ...it, command: { ...it.command, id } } : it;
    const last = {
      id: `${id}-last`,
      kind: 'comment',
      type: 'job',
      document: job.id,
      comment: 'Last',
    };
    const line = await openSocket(as('owner'));
    line.send(FIRST_STEP, { ...HELLO, device: id }, sent, { kind: 'command', command: last });
    endings.add((await line.verdictOn(last.id))?.state ?? (await line.closed).code);
    line.socket.terminate();
    const inbox = await ask(as('supervisor'), 'GET', '/inbox');
    await ask(as('admin'), 'POST', `/inbox/${id}/apply`);
    await ask(as('admin'), 'POST', `/inbox/${id}/discard`);
    expect([inbox.status, server.errors.splice(0)]).toEqual([200, []]);
  });
  await fc.assert(property, runs(200));
  expect(endings).toEqual(new Set(['applied', CLOSE.malformed]));
});

test('a damaged update leaves a draft that the next admin can read', async () => {
  const { server } = await openScene();
  const doc = new Y.Doc();
  doc.clientID = 7;
  doc.getMap('stray').set('list', Y.Array.from([1, 'two', { three: 3 }]));
  doc.getText('words').insert(0, 'Some words');
  doc.getText('words').delete(2, 3);
  const update = encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, YJS_SYNC);
    writeUpdate(encoder, Y.encodeStateAsUpdate(doc));
  });
  const property = fc.asyncProperty(damaged(update), async (bytes) => {
    const line = (await openSocket(server.admin, DRAFT_PATH)).send(bytes, FIRST_STEP);
    await line.until((_frame, heard) => heard[0] === YJS_SYNC && heard[1] === 1);
    line.socket.terminate();
    expect(server.errors.splice(0)).toEqual([]);
  });
  await fc.assert(property, runs(100));
  await server.restart();
  const { draft } = await joinRoom(server.admin);
  expect(draft.file.types).toHaveLength(3);
});

test('a body of any shape is answered, and is no fault of the server', async () => {
  const scene = await openScene();
  // These name a machine, and a changed name would not be the test's.
  const isLocal = ({ body }) =>
    typeof body === 'object' && !JSON.stringify(body).includes('127.0.0.1');
  const isQuick = ({ body }) => !JSON.stringify(body).includes(PASSWORD);
  const requests = requestsIn(routeTable(scene)).filter(
    ({ values }) => isLocal(values) && isQuick(values),
  );
  const odd = requests.map((it) => reshaped(it.values.body).map((body) => ({ ...it, body })));
  const property = fc.asyncProperty(fc.oneof(...odd), async ({ method, route, values, body }) => {
    const client = scene.as(route === 'POST /visit' ? 'visitor' : 'admin');
    await ask(client, method, addressOf(route, values), JSON.stringify(body));
    expect(scene.server.errors.splice(0)).toEqual([]);
  });
  await fc.assert(property, runs(500));
});

test('G1: a frame that is cut short changes nothing on a device, which then catches up', async () => {
  const { world, server, tablet } = await startJobs();
  const property = fc.asyncProperty(fc.nat(), fc.boolean(), async (place, isWhole) => {
    const [id, p] = [isWhole ? crypto.randomUUID() : 'x', crypto.randomUUID()];
    await (isWhole ? server.create('job', id, { worker: 'ann', p }) : server.edit(id, { p }));
    await idle();
    const { wire } = tablet;
    const sent = wire.down.find(({ bytes }) => frameIn(bytes)?.through);
    sent.bytes = sent.bytes.slice(0, 1 + (place % (sent.bytes.length - 1)));
    await expect(world.settle()).rejects.toThrow();
    await server.edit('y', { p });
    await world.settle();
    expect(tablet.replica.document(id)?.fields.p).toBe(p);
  });
  await fc.assert(property, runs(30));
});
