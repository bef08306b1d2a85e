import { inspect } from 'node:util';
import * as encoding from 'lib0/encoding';
import { expect, test } from 'vitest';
import { Awareness, encodeAwarenessUpdate } from 'y-protocols/awareness';
import { writeSyncStep2, writeUpdate } from 'y-protocols/sync';
import * as Y from 'yjs';
import { commandSchema } from '#shared/model/command';
import { YJS_AWARENESS, YJS_SYNC } from '#shared/protocol/codec';
import { CLOSE, deviceMessage, DRAFT_PATH } from '#shared/protocol/messages';
import { backedUp } from '../../server/backup/testing/backed-up';
import { download } from '../../server/files/testing/evidence';
import { frameIn } from '../sync/testing/wire';
import { laidOpen, mark, marksFor, marksIn, ROLES, STRANGERS } from './testing/marks';
import { openDevice } from './testing/replica';
import { openScene } from './testing/scene';
import { FIRST_STEP, HELLO, openSocket } from './testing/sockets';

const IN_YJS = [
  'title',
  'line',
  'notes',
  'margin',
  'plan',
  'column',
  'offer',
  'contractName',
  'safe',
];
const IN_DOCUMENTS = [...IN_YJS, 'comment', 'safeComment'];

const canSync = (role) => ![...STRANGERS, 'visitor'].includes(role);
const marksOn = async (heard) => marksIn((await Promise.all(heard.map(laidOpen))).join());

/** Nothing beyond the role's rights, and all of `some` that is within them. */
function expectMarks(found, role, some) {
  const allowed = canSync(role) ? marksFor(role) : [];
  expect(allowed).toEqual(expect.arrayContaining(found));
  expect(found).toEqual(expect.arrayContaining(some.filter((name) => allowed.includes(name))));
}

function yjsMessages() {
  const doc = new Y.Doc();
  doc.getMap('stray').set('key', 'Forged');
  const awareness = new Awareness(doc);
  const presence = encodeAwarenessUpdate(awareness, [doc.clientID]);
  awareness.destroy();
  return [
    [YJS_SYNC, (it) => writeSyncStep2(it, doc)],
    [YJS_SYNC, (it) => writeUpdate(it, Y.encodeStateAsUpdate(doc))],
    [YJS_AWARENESS, (it) => encoding.writeVarUint8Array(it, presence)],
  ].map(([kind, write]) =>
    encoding.encode((encoder) => {
      encoding.writeVarUint(encoder, kind);
      write(encoder);
    }),
  );
}

function syncMessages({ job, safe, contract }) {
  const commands = [job, safe].flatMap(({ type, id: document }) =>
    [
      { kind: 'create', fields: {} },
      { kind: 'edit', fields: { margin: 'New' }, base: { margin: 'Old' } },
      {
        kind: 'edit',
        fields: { items: [] },
        base: { items: job.fields.items.map(({ _id }) => ({ _id, text: 'Old' })) },
      },
      { kind: 'edit', fields: { papers: [{ ...contract, name: 'a' }], count: 'many' } },
      ...['finish', 'stumble', 'call', 'compute'].map((action) => ({
        kind: 'act',
        action,
        seenVersion: 1,
      })),
      { kind: 'comment', comment: 'Seen', after: ['entry'] },
      { kind: 'discard', supersedes: 'entry' },
    ].map((it) => ({ type, document, ...it })),
  );
  const numbered = commands.map((it, index) => ({ id: `command${index}`, ...it }));
  const time = '2020-01-01T00:00:00Z';
  const copy = {
    ...safe,
    fields: {},
    createdBy: 'admin',
    createdAt: time,
    updatedAt: time,
    statusAt: time,
  };
  const offers = [
    { ...numbered[1], id: 'entry' },
    { ...numbered[1], id: 'given' },
  ];
  const report = {
    name: 'Tablet',
    version: '1',
    persistent: true,
    commands: 0,
    drafts: 0,
    files: 0,
  };
  return [
    HELLO,
    { kind: 'report', report },
    {
      kind: 'givenBack',
      commands: offers.map((command) => ({ command, stamp: 'forged' })),
      documents: [copy],
      through: 1,
    },
    ...numbered.map((command) => ({ kind: 'command', command })),
    { kind: 'command', command: { ...numbered[4], id: 'dated' }, seenAt: time },
    { kind: 'command', command: { id: 'last', kind: 'delete', type: 'job', document: 'none' } },
  ];
}

test('every kind of sync message and of command has a row', async () => {
  const messages = syncMessages(await openScene());
  const kinds = deviceMessage.options.map(({ shape }) => shape.kind.value);
  expect(new Set(messages.map(({ kind }) => kind))).toEqual(new Set(kinds));
  const commands = messages.flatMap(({ command }) => command?.kind ?? []);
  expect(new Set(commands)).toEqual(new Set(commandSchema.shape.kind.options));
});

test.each(ROLES)('G6: no sync message gets %s more than that role may see', async (role) => {
  const scene = await openScene();
  const [hello, ...rest] = syncMessages(scene);
  const line = (await openSocket(scene.as(role))).send(FIRST_STEP, hello);
  await line.until((frame) => frame.complete);
  const verdict = await line.send(...yjsMessages(), ...rest).verdictOn('last');

  expect(verdict !== undefined).toBe(canSync(role));
  expectMarks(await marksOn(line.heard), role, IN_DOCUMENTS);
  if (role === 'owner') expect(await marksOn(line.heard)).toContain('entry');
  const states = line.heard.flatMap((bytes) => frameIn(bytes)?.wholes ?? []).map((it) => it.state);
  expectMarks(await marksOn(states), role, IN_YJS);
  // Naming a file in a refused command gives no sight of it.
  const file = await download(scene.as(role), scene.contract);
  expectMarks(marksIn(await file.text()), role, ['contract']);
});

test.each(ROLES)('G6: a device of %s stores no more than that role may see', async (role) => {
  const { server, as, job } = await openScene();
  const { users } = server.core.committer.config;
  const { device, heard, until } = await openDevice(
    as(role),
    users.get(role) ?? users.get('spare'),
  );
  await until(({ connection }) => connection === (canSync(role) ? 'online' : 'signedOut'));
  await server.admin.edit(job, { notes: null });
  await server.admin.edit(job, { margin: mark('oldMargin'), notes: mark('oldNotes') });
  const { id } = await server.admin.create('notice');
  await until((replica) => !canSync(role) || replica.document(id));

  const updates = heard.flatMap((bytes) => frameIn(bytes)?.deltas ?? []).map((it) => it.update);
  expectMarks(await marksOn(updates), role, ['oldMargin', 'oldNotes']);
  expectMarks(await marksOn(heard), role, IN_DOCUMENTS);
  const spelled = (_key, value) =>
    ArrayBuffer.isView(value) ? Buffer.from(value).toString() : value;
  const stored = await device.stored();
  const text = JSON.stringify(stored, spelled) + inspect(stored, { depth: null });
  expectMarks(marksIn(text), role, ['title', 'oldNotes', 'oldMargin', 'column', 'safe']);
});

test.each(ROLES)(
  'G6: the draft is read and changed by %s only if that is an admin',
  async (role) => {
    const { as } = await openScene();
    const line = (await openSocket(as(role), DRAFT_PATH)).send(FIRST_STEP, ...yjsMessages());
    await line.until((_frame, bytes) => bytes.includes('Forged'));
    if (role === 'admin') expectMarks(await marksOn(line.heard), role, ['script']);
    else expect([line.heard, (await line.closed).code]).toEqual([[], CLOSE.signedOut]);

    const witness = (await openSocket(as('admin'), DRAFT_PATH)).send(FIRST_STEP);
    const draft = await witness.until((_frame, bytes) => bytes.includes(mark('script')));
    expect(draft.includes('Forged')).toBe(role === 'admin');
  },
);

test('G6 G11: after a restore, a stamp vouches only for its own command and its own user', async () => {
  const { server, as, job, second } = await openScene();
  const { restore } = await backedUp(server);
  const command = { id: 'lost', kind: 'edit', type: 'job', document: job.id, fields: { count: 7 } };
  const other = { ...command, id: 'displaced', document: second.id };
  const first = (await openSocket(as('supervisor'))).send(FIRST_STEP, HELLO);
  const send = (it) => first.send({ kind: 'command', command: it }).verdictOn(it.id);
  const [{ stamp }, { stamp: otherStamp }] = [await send(command), await send(other)];
  await restore();

  async function giveBack(role, offer) {
    const message = { kind: 'givenBack', commands: [offer], documents: [], through: 1 };
    const line = (await openSocket(as(role))).send(FIRST_STEP, HELLO);
    await line.until((frame) => frame.complete);
    await line.send(message).until((frame) => frame.takenBack);
    expectMarks(await marksOn(line.heard), role, []);
    return (await server.admin.list('job')).map(({ fields }) => fields.count);
  }
  for (const role of ROLES) {
    const altered = { ...command, id: `altered-${role}`, document: second.id };
    expect(await giveBack(role, { command: altered, stamp })).toEqual([null, null]);
  }
  expect(await giveBack('supervisor', { command, stamp })).toEqual([7, null]);

  // Whoever has seen a command, and takes its id first, does not make its author lose it.
  expect(await giveBack('admin', { command: other, stamp: otherStamp })).toEqual([7, null]);
  await giveBack('supervisor', { command: other, stamp: otherStamp });
  const { entries } = await server.admin.call('GET', '/inbox');
  const kept = entries.filter(({ user, id }) => user === 'supervisor' && !id.startsWith('altered'));
  expect(kept).toMatchObject([{ command: { document: second.id, fields: { count: 7 } } }]);
});
