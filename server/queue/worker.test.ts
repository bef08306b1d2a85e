import { expect, test } from 'vitest';
import { NO_LINEAGE } from '#shared/model/task';
import { enqueue } from '../commit/enqueue';
import { selectRuns } from '../store/runs';
import { startTestServer } from '../testing/server';
import { holdQueue, retryRun } from './control';

const note = { name: 'note', fields: [{ name: 'text', type: 'text' }] };
const writeNote = (text) => ({ rule: 'createDocument', type: 'note', fields: { text } });
const count = { rule: 'setField', field: 'count', value: 'F["count"] + 1' };

async function start({ job = {}, limits, ...more }) {
  const fields = [{ name: 'count', type: 'integer', default: 0 }];
  const statuses = [{ name: 'open' }, { name: 'done' }, { name: 'broken' }];
  const app = { format: 1, types: [{ name: 'job', fields, statuses, ...job }, note], ...more };
  const server = await startTestServer({ app, limits });
  const change = (work) => server.core.committer.write(work);
  return {
    server,
    change,
    add: (task) => change((it) => enqueue(server.core, it, { task, lineage: NO_LINEAGE })),
    async runs() {
      await server.queue.idle();
      return selectRuns(server.core.database.reader, 'ORDER BY seq');
    },
    async notes() {
      await server.queue.idle();
      return (await server.admin.list('note')).map(({ fields }) => fields.text);
    },
  };
}

const process = (name, parameters = {}) => ({ kind: 'process', process: name, parameters });

test('G10: held runs survive a restart, then go by priority and arrival', async () => {
  const logged = (name, priority) => ({
    name,
    priority,
    parameters: ['n'],
    rules: [writeNote(`"${name}" & V["n"]`)],
  });
  const { server, add, change, runs } = await start({
    processes: [logged('low', 0), logged('high', 5)],
  });
  await change((it) => holdQueue(it, true));
  for (const [name, n] of [
    ['low', 1],
    ['low', 2],
    ['high', 3],
  ]) {
    await add(process(name, { n }));
  }
  await server.restart();
  expect((await runs()).map(({ state }) => state)).toEqual(['pending', 'pending', 'pending']);

  const written = [];
  server.core.committer.on('commit', ({ documents }) => written.push(...documents));
  await change((it) => holdQueue(it, false));
  await runs();
  expect(written.map(({ after }) => after.document.fields.text)).toEqual(['high3', 'low1', 'low2']);
});

test('a queued trigger reads its commit as OLD and NEW, and the present as F', async () => {
  const text = 'OLD.F["count"] & NEW.F["count"] & F["count"] & USER["name"]';
  const triggers = [{ name: 'log', on: ['update'], rules: [writeNote(text)] }];
  const { server, change, notes } = await start({ job: { triggers } });
  const job = await server.admin.create('job');
  await change((it) => holdQueue(it, true));
  await server.admin.edit(job, { count: 1 });
  await server.admin.edit(job, { count: 2 });
  await change((it) => holdQueue(it, false));
  expect(await notes()).toEqual(['012admin', '122admin']);
});

test('an event action fails on one document by itself, and a retry takes only that one', async () => {
  const rules = [count, { rule: 'terminate', when: 'F["count"] = 14', message: 'Unlucky' }];
  const actions = [
    { name: 'tick', kind: 'event', eventType: 't', filter: 'count > {{F["over"]}}', rules },
  ];
  const { server, add, change, runs } = await start({ job: { actions } });
  const jobs = [];
  for (const value of [1, 13, 20]) jobs.push(await server.admin.create('job', { count: value }));
  await add({ kind: 'event', eventType: 't', info: { over: 5 } });
  const [run] = await runs();
  expect(run).toMatchObject({
    state: 'error',
    error: { message: 'Unlucky' },
    progress: { done: 1, refused: 1 },
  });

  await server.admin.edit(jobs[1], { count: 15 });
  await change((it) => retryRun(server.core, it, run.id));
  expect((await runs())[0].state).toBe('completed');
  expect((await server.admin.list('job')).map(({ fields }) => fields.count)).toEqual([1, 16, 21]);
});

test('a retry fails again for as long as its document is in the error status', async () => {
  const statuses = [{ name: 'open' }, { name: 'bad' }];
  const rules = [count, { rule: 'terminate', when: 'F["count"] = 14' }];
  const actions = [
    { name: 'tick', kind: 'event', eventType: 't', from: { open: [] }, errorStatus: 'bad', rules },
    { name: 'reopen', from: { bad: [] }, to: 'open' },
  ];
  const { server, add, change, runs } = await start({ job: { statuses, actions } });
  const job = await server.admin.create('job', { count: 13 });
  await add({ kind: 'event', eventType: 't', info: {} });
  const [{ id }] = await runs();
  await change((it) => retryRun(server.core, it, id));
  expect((await runs())[0]).toMatchObject({ state: 'error', error: { code: 'wrong_status' } });

  await server.admin.act(job, 'reopen', { fields: { count: 20 } });
  await change((it) => retryRun(server.core, it, id));
  expect((await runs())[0].state).toBe('completed');
  expect((await server.admin.read(job)).fields.count).toBe(21);
});

test('an action does each of many documents once, and none that it creates', async () => {
  const rules = [count, { rule: 'createDocument', type: 'job' }];
  const actions = [{ name: 'tick', kind: 'event', eventType: 't', rules }];
  const seed = [{ rule: 'loop', over: JSON.stringify(Array(350).fill(0)), rules: [rules[1]] }];
  const { server, add, runs } = await start({
    job: { actions },
    processes: [{ name: 'seed', rules: seed }],
  });
  await add(process('seed'));
  await runs();
  await add({ kind: 'event', eventType: 't', info: {} });
  expect((await runs())[1].progress).toMatchObject({ done: 350, refused: 0 });
  expect(await server.admin.list('job', { filter: 'count = 1' })).toHaveLength(350);
  expect(await server.admin.list('job', { filter: 'count = 0' })).toHaveLength(350);
});

test.each([
  [false, ['heard']],
  [true, []],
])(
  'after a rollback, an event with delayInTransaction: %s leaves %j',
  async (delayInTransaction, heard) => {
    const rules = [
      { rule: 'emitEvent', eventType: 't', delayInTransaction },
      { rule: 'terminate' },
    ];
    const actions = [
      { name: 'try', from: { open: [] }, rules },
      { name: 'hear', kind: 'event', eventType: 't', rules: [writeNote('"heard"')] },
    ];
    const { server, notes } = await start({ job: { actions } });
    await expect(server.admin.act(await server.admin.create('job'), 'try')).rejects.toThrow('422');
    expect(await notes()).toEqual(heard);
  },
);

test('G12: a loop through the queue ends in an error that names its steps', async () => {
  const emit = { rule: 'emitEvent', eventType: 't' };
  const job = {
    actions: [{ name: 'bump', kind: 'event', eventType: 't', rules: [count] }],
    triggers: [{ name: 'echo', on: ['create', 'update'], rules: [emit] }],
  };
  const { server, runs } = await start({ job });
  await server.admin.create('job');
  const all = await runs();
  expect(all).toHaveLength(33);
  expect(all.at(-1).error.message).toBe('Rules set each other off more than 32 deep: Echo → Bump.');
});

test.each([true, false])(
  'G12: a process starts itself up to the limit (wait: %s)',
  async (wait) => {
    const again = { rule: 'runProcess', process: 'p', parameters: { n: 'V["n"] - 1' }, wait };
    const rules = [
      { rule: 'if', condition: 'V["n"] > 0', then: [again], else: [writeNote('"end"')] },
    ];
    const { add, runs, notes } = await start({
      processes: [{ name: 'p', parameters: ['n'], rules }],
    });
    await add(process('p', { n: 8192 }));
    expect(await notes()).toEqual(['end']);
    await add(process('p', { n: 8193 }));
    expect((await runs()).at(-1).error.message).toBe('P may start itself at most 8192 times.');
  },
  600_000,
);

test('G12: a loop that fans out ends at its budget', async () => {
  const again = { rule: 'runProcess', process: 'p' };
  const { add, runs } = await start({
    processes: [{ name: 'p', rules: [again, again] }],
    limits: { runsCaused: 50 },
  });
  await add(process('p'));
  const all = (await runs()).filter(({ kind }) => kind === 'process');
  expect(all.length).toBeLessThan(55);
  expect(all.at(-1).error.message).toBe('One change may cause at most 50 runs.');
});
