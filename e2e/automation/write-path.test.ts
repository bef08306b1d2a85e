import { on, once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { SYSTEM_USER } from '#shared/model/user';
import { encodeDeviceMessage, YJS_SYNC } from '#shared/protocol/codec';
import { PROTOCOL_VERSION, SUBPROTOCOL, SYNC_PATH } from '#shared/protocol/messages';
import { openYard, writeNote } from '../../server/queue/testing/yard';
import { pathOf } from '../../server/testing/client';
import { frameIn } from '../sync/testing/wire';

const FILTER = 'title = "Pump"';

/** Every rule here sets the job's count to `value`. */
function appSetting(value) {
  const rules = [{ rule: 'setField', field: 'count', value: String(value) }];
  const code = `await docket.updateDocument(docket.document.id, { count: ${value} });`;
  const fields = [
    { name: 'title', type: 'text', unique: true },
    { name: 'count', type: 'integer', default: 0, max: 100 },
  ];
  const actions = [
    { name: 'bulk', kind: 'bulk', from: { open: ['staff'] }, rules },
    { name: 'nightly', kind: 'scheduled', schedule: { daily: '02:00' }, rules },
    { name: 'listen', kind: 'event', eventType: 'ping', rules },
    { name: 'script', from: { open: ['owner'] }, rules: [{ rule: 'executeScript', code }] },
  ];
  const veto = { rule: 'veto', when: 'F["count"] = 13', message: 'Thirteen is unlucky.' };
  const change = 'CONCAT(OLD["count"], " to ", NEW["count"], " by ", USER["name"])';
  const triggers = [
    { name: 'guard', on: ['update'], vetoable: true, rules: [veto] },
    { name: 'log', on: ['update'], rules: [writeNote(change)] },
  ];
  const update = {
    rule: 'updateDocuments',
    type: 'job',
    filter: FILTER,
    fields: { count: String(value) },
  };
  return { job: { fields, actions, triggers }, processes: [{ name: 'fix', rules: [update] }] };
}

async function sendFromDevice({ url, token }, command) {
  const socket = new WebSocket(url.replace('http', 'ws') + SYNC_PATH, [SUBPROTOCOL, token]);
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  const hello = { protocol: PROTOCOL_VERSION, device: 'tablet', now: Date.now() };
  socket.send(Uint8Array.of(YJS_SYNC, 0, 1, 0));
  socket.send(encodeDeviceMessage({ kind: 'hello', ...hello }));
  socket.send(encodeDeviceMessage({ kind: 'command', command }));
  for await (const [bytes] of on(socket, 'message')) {
    const [verdict] = frameIn(bytes)?.verdicts ?? [];
    if (verdict) return verdict;
  }
}

async function errorOfRun({ runs }, started) {
  await started;
  return (await runs())[0].error;
}

/** Each gives the problem that it met, if any. */
const WAYS = {
  async sync({ ann, job, count }) {
    const edit = { type: 'job', document: job.id, fields: { count }, base: { count: 0 } };
    return (await sendFromDevice(ann, { id: 'c1', kind: 'edit', ...edit })).problem;
  },
  async REST({ ann, job, count }) {
    return (await ann.send('PATCH', pathOf(job), { fields: { count } })).body.error;
  },
  async 'an import'({ ann, count }) {
    return (await ann.call('POST', '/import/job?key=title', `title,count\nPump,${count}`))
      .refused[0];
  },
  async 'a bulk action'({ ann }) {
    return (await ann.call('POST', '/bulk/job/bulk', { filter: FILTER })).refused[0];
  },
  async 'a script'({ ann, job }) {
    return (await ann.send('POST', `${pathOf(job)}/actions/script`)).body.error;
  },
  'a scheduled action': (yard) => errorOfRun(yard, yard.moveClock(24)),
  'an event action': (yard) => errorOfRun(yard, yard.emit('ping')),
  'a process': (yard) => errorOfRun(yard, yard.start('fix')),
};

const AUTHORS = {
  'a scheduled action': SYSTEM_USER.username,
  'an event action': SYSTEM_USER.username,
  'a process': 'admin',
};

async function write(way, count) {
  const yard = await openYard(appSetting(count));
  const ann = yard.server.as('ann');
  const job = await ann.create('job', { title: 'Pump' });
  const problem = await WAYS[way]({ ...yard, ann, job, count });
  return {
    problem: problem?.message,
    counts: await yard.counts(),
    notes: await yard.notes(),
    history: (await yard.admin.history(job)).slice(1),
  };
}

test.each(Object.keys(WAYS))(
  'G5: %s meets the same veto, validation, queued trigger and history',
  async (way) => {
    const user = AUTHORS[way] ?? 'ann';
    expect(await write(way, 7)).toMatchObject({
      problem: undefined,
      counts: [7],
      notes: [`0 to 7 by ${user}`],
      history: [
        { version: 2, kind: 'update', user, changes: [{ field: 'count', old: 0, new: 7 }] },
      ],
    });

    const untouched = { counts: [0], notes: [], history: [] };
    expect(await write(way, 13)).toEqual({ problem: 'Thirteen is unlucky.', ...untouched });
    expect(await write(way, 101)).toEqual({
      problem: expect.stringMatching(/Count .*100/),
      ...untouched,
    });
  },
);
