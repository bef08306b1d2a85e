import { expect, test } from 'vitest';
import { parseApp } from '#shared/publish/check-app';
import { deviceEdition } from '#shared/publish/device-edition';
import { count, openYard, writeNote, yardApp } from '../../server/queue/testing/yard';
import { pathOf } from '../../server/testing/client';

const fail = { rule: 'terminate' };

/** What an action of each kind needs, and how it is set off. */
const KINDS = {
  user: {
    settings: { from: { open: ['owner'] } },
    run: ({ admin }, job) => admin.send('POST', `${pathOf(job)}/actions/go`),
  },
  bulk: {
    settings: { from: { open: ['staff'] } },
    run: ({ admin }) => admin.call('POST', '/bulk/job/go', { filter: '' }),
  },
  scheduled: { settings: { schedule: { every: 'PT1H' } }, run: (yard) => yard.moveClock(1) },
  event: { settings: { eventType: 'ping' }, run: (yard) => yard.emit('ping') },
};
const ALL = Object.keys(KINDS);

function jobWith(kind, more) {
  const fields = [
    { name: 'title', type: 'text' },
    { name: 'count', type: 'integer', default: 0 },
    { name: 'papers', type: 'file' },
  ];
  return { job: { fields, actions: [{ name: 'go', kind, ...KINDS[kind].settings, ...more }] } };
}

/** Runs an action of that kind on one job, and gives what is left. */
async function after(kind, action) {
  const yard = await openYard(jobWith(kind, action));
  await KINDS[kind].run(yard, await yard.admin.create('job'));
  const notes = await yard.notes();
  const jobs = await yard.admin.list('job');
  return { notes, jobs: jobs.map(({ status, fields }) => `${status} ${fields.count}`) };
}

test.each(ALL)('the %s action that fails is undone only if it is transactional', async (kind) => {
  const action = { to: 'done', errorStatus: 'broken', rules: [count, writeNote('"x"'), fail] };
  expect(await after(kind, action)).toEqual({ jobs: ['broken 0'], notes: [] });
  expect(await after(kind, { ...action, transactional: false })).toEqual({
    jobs: ['broken 1'],
    notes: ['x'],
  });
});

test.each(ALL)('the %s action deletes its document, unless it then fails', async (kind) => {
  const remove = { rule: 'deleteDocument' };
  expect((await after(kind, { rules: [remove] })).jobs).toEqual([]);
  expect((await after(kind, { rules: [remove, fail] })).jobs).toEqual(['open 0']);
});

test('edits that Save Document has saved are undone with the action', async () => {
  const { admin } = await openYard(jobWith('user', { rules: [{ rule: 'saveDocument' }, fail] }));
  const job = await admin.create('job');
  await expect(admin.act(job, 'go', { fields: { count: 5 } })).rejects.toThrow('422');
  expect(await admin.read(job)).toEqual(job);
});

test.each([
  [{ rule: 'saveDocument' }, ['user']],
  [{ rule: 'showNotification', message: 'Hi' }, ['user']],
  [{ rule: 'renderPdf' }, ['user']],
  [{ rule: 'goToUrl', url: '/inbox' }, ['user']],
  [{ rule: 'confirmDialog', message: 'Sure?' }, ['user']],
  [{ rule: 'exportDocuments' }, ['bulk']],
  [{ rule: 'importDocuments' }, ['bulk']],
  [{ rule: 'sendPushNotification', to: 'ann', title: 'Hi' }, ALL],
  [{ rule: 'executeScript', code: '' }, ALL],
  [{ rule: 'savePdf', field: 'papers' }, ALL],
  [{ rule: 'restCall', url: 'https://erp.example' }, ALL],
  [{ rule: 'sendEmail', to: 'ann' }, ALL],
  [{ rule: 'emitEvent', eventType: 'pong' }, ALL],
  [{ rule: 'addVisitor', accessGroups: ['owner'], as: 'link' }, ALL],
])('%j can be published in actions of the kinds %j', (rule, kinds) => {
  for (const kind of ALL) {
    const publishing = expect(() => parseApp(yardApp(jobWith(kind, { rules: [rule] }))));
    if (kinds.includes(kind)) publishing.not.toThrow();
    else publishing.toThrow('cannot run in');
  }
});

test('a process that no user started runs a user action on the documents that it selects', async () => {
  const rules = [{ rule: 'runAction', action: 'go', type: 'job', filter: 'title = "due"' }];
  const { admin, moveClock, counts } = await openYard({
    ...jobWith('user', { rules: [count] }),
    processes: [{ name: 'sweep', schedule: { every: 'PT1H' }, rules }],
  });
  for (const title of ['due', 'later']) await admin.create('job', { title });
  await moveClock(1);
  expect(await counts()).toEqual([1, 0]);
});

test('a hidden action reaches no device, and REST and Run Action start it within its rights', async () => {
  const inner = { rule: 'folder', rules: [{ rule: 'runAction', action: 'tally' }] };
  const actions = [
    { name: 'tally', hidden: true, from: { open: ['owner'] }, rules: [count] },
    { name: 'finish', from: { open: ['owner'] }, rules: [inner] },
  ];
  const { server, counts } = await openYard({ job: { actions } });
  const ann = server.as('ann');
  const job = await ann.create('job');
  await ann.act(job, 'tally');
  await ann.act(job, 'finish');
  await expect(server.as('mia').act(job, 'tally')).rejects.toThrow('403');
  expect(await counts()).toEqual([2]);

  const [onDevice] = deviceEdition(parseApp(yardApp({ job: { actions } }))).types;
  expect(onDevice.actions).toMatchObject([
    { name: 'finish', rules: [{ rules: [{ rule: 'onServer' }] }] },
  ]);
});
