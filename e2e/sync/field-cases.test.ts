import { expect, test } from 'vitest';
import { entriesFor, planSettling } from '../../server/http/inbox';
import { jobsApp, startJobs } from './testing/jobs';
import { START } from './testing/server';
import { messageIn } from './testing/wire';

const YEAR = 365 * 86_400_000;

const submit = { action: 'submit' };
const moves = (history) => history.slice(1).flatMap(({ status }) => status?.new ?? []);

test('G1: work on a job that was reassigned meanwhile is refused, and a supervisor applies it', async () => {
  const { server, tablet } = await startJobs();
  tablet.goOffline();
  await server.edit('x', { worker: 'bob' });
  await tablet.tab.type('x', { p: 'Cracked', notes: 'North side.' });
  await tablet.tab.send('x', submit);
  await tablet.goOnline();

  const [entry] = tablet.replica.inbox;
  expect(entry.problem.message).toContain('given to someone else');
  expect(tablet.replica.documents('job').map(({ id }) => id)).toEqual(['y']);

  const olga = server.users.get('olga');
  const [offered] = await entriesFor(server.core, olga);
  expect(offered.command.fields).toEqual({ p: 'Cracked', notes: 'North side.' });
  await server.core.committer.run(planSettling(server.core, olga, entry.id, 'apply'));
  await tablet.goOnline();
  expect(server.document('x')).toMatchObject({ status: 'draft', fields: offered.command.fields });
  expect(tablet.replica.inbox).toEqual([]);
});

test('G2: a Submit whose answer is lost takes effect once, however often it is resent', async () => {
  const { world, server, tablet } = await startJobs((job) => {
    job.actions[0].rules = [{ rule: 'createDocument', type: 'job', fields: { p: '"Follow up"' } }];
  });
  await tablet.tab.send('x', submit);
  const [message] = tablet.wire.up;
  expect(messageIn(message.bytes).command.action).toBe('submit');
  await world.deliverUp();
  tablet.wire.cut();
  expect(tablet.replica.outbox).toHaveLength(1);

  const answers = [];
  for (const interruption of [() => undefined, () => world.restartServer()]) {
    await interruption();
    await world.settle();
    const frames = world.listenTo(tablet);
    tablet.wire.up.push(...Array(10).fill(message));
    await world.settle();
    answers.push(...frames.flatMap((frame) => frame.verdicts ?? []));
  }

  expect(tablet.tab.verdicts).toMatchObject([{ state: 'applied' }]);
  expect(answers).toEqual(Array(20).fill(tablet.tab.verdicts[0]));
  expect(moves(server.history('x'))).toEqual(['submitted']);
  expect(server.documents().filter(({ fields }) => fields.p === 'Follow up')).toHaveLength(1);
});

test('G1 G2: commands queued when a sign-in expires all apply once after the next', async () => {
  const { world, server, tablet } = await startJobs();
  tablet.goOffline();
  server.expire(tablet.token);
  for (let times = 0; times < 5; times += 1) await tablet.tab.send('x', { action: 'tally' });

  // A handshake that fails, as it does against a proxy's error page or a Wi-Fi portal.
  tablet.replica.retryNow();
  await world.settle();
  expect(tablet.replica.connection).toBe('offline');

  await tablet.goOnline();
  expect(tablet.replica.connection).toBe('signedOut');
  await tablet.tab.save('y', { p: 'Still at work' });
  expect(tablet.replica.outbox).toHaveLength(6);
  expect(tablet.replica.document('x').fields.count).toBe(5);

  await tablet.signIn();
  await world.settle();
  expect(tablet.replica).toMatchObject({ connection: 'online', outbox: [], inbox: [] });
  expect(server.document('x').fields.count).toBe(5);
  expect(server.document('y').fields.p).toBe('Still at work');
});

test('G1: a vetoed edit holds back the Submit of its own job only, until it is corrected', async () => {
  const { world, server, tablet } = await startJobs((job) => {
    const rules = [{ rule: 'veto', when: 'F["p"] = F["cost"]', message: 'Not that one.' }];
    job.triggers = [{ name: 'guard', on: ['update'], vetoable: true, rules }];
  });
  tablet.goOffline();
  await tablet.tab.save('x', { p: '99', q: 'Kept' });
  await tablet.tab.send('x', submit);
  await tablet.tab.save('y', { p: 'Good' });
  await tablet.goOnline();

  expect(server.document('y').fields.p).toBe('Good');
  expect(server.document('x').version).toBe(1);
  expect(tablet.replica.inbox.map(({ problem }) => problem.code)).toEqual(['vetoed', 'waiting']);

  await tablet.replica.correctEntry(tablet.replica.inbox[0]);
  await tablet.tab.save('x', { p: '98' });
  await world.settle();
  expect(server.document('x')).toMatchObject({
    status: 'submitted',
    fields: { p: '98', q: 'Kept' },
  });
  expect(tablet.replica.inbox).toEqual([]);
});

test('G1 G11: a version that removes a field, requires another and deletes an action loses nothing', async () => {
  const { world, server, tablet } = await startJobs();
  tablet.goOffline();
  await tablet.tab.type('x', { p: 'Removed', q: 'Kept' });
  await tablet.tab.send('y', { action: 'tally' });
  await server.publish(
    jobsApp((job) => {
      job.fields = job.fields.filter(({ name }) => name !== 'p');
      job.fields.find(({ name }) => name === 'r').required = true;
      job.actions = job.actions.filter(({ name }) => name !== 'tally');
    }),
  );
  await tablet.goOnline();

  expect(tablet.replica.inbox).toMatchObject([
    { problem: { message: expect.stringContaining('tally') } },
  ]);
  expect(tablet.replica.draft('x').fields).toEqual({ p: 'Removed', q: 'Kept' });
  expect((await tablet.tab.send('x', submit)).problem).toMatchObject({
    code: 'invalid',
    field: 'r',
  });

  await tablet.tab.type('x', { r: 'Added' });
  await tablet.tab.send('x', submit);
  await world.settle();
  expect(server.document('x')).toMatchObject({ status: 'submitted', fields: { q: 'Kept' } });
  expect(tablet.replica.inbox[1].command.fields).toEqual({ p: 'Removed' });
});

test('G8 G9: of edits on both sides, only the field that both changed is a clash', async () => {
  const { world, server, tablet } = await startJobs();
  tablet.goOffline();
  await tablet.tab.save('x', { p: 'Ann’s p' });
  await tablet.tab.save('x', { q: 'Ann’s q' });
  await tablet.tab.send('x', submit);
  await server.edit('x', { q: 'Olga’s q', r: 'Olga’s r' }, 'olga');
  await tablet.goOnline();

  const fields = { p: 'Ann’s p', q: 'Olga’s q', r: 'Olga’s r' };
  expect(tablet.replica.document('x')).toMatchObject({ status: 'draft', fields });
  expect(tablet.tab.verdicts.map(({ state }) => state)).toEqual(['applied', 'applied', 'refused']);
  const [clash, stale] = tablet.replica.inbox;
  expect(clash.user).toBe('ann');
  expect(clash.clashes).toEqual([{ field: 'q', mine: 'Ann’s q', theirs: 'Olga’s q', by: 'olga' }]);
  expect(stale.problem.changes.map(({ field }) => field)).toEqual(['q', 'r']);

  await tablet.replica.applyEntry(clash);
  await tablet.replica.applyEntry(stale);
  await world.settle();
  expect(server.document('x')).toMatchObject({ status: 'submitted', fields: { q: 'Ann’s q' } });
});

test('G8: clocks that are years off decide nothing, and history says how far off they were', async () => {
  const { world, server } = await startJobs();
  const ahead = await world.addDevice('ann', { clockError: 5 * YEAR });
  const behind = await world.addDevice('olga', { clockError: -5 * YEAR });
  for (const device of [ahead, behind]) device.goOffline();
  await ahead.tab.save('x', { p: 'From the future', q: 'Also' });
  await behind.tab.save('x', { p: 'From the past' });
  await behind.goOnline();
  await ahead.goOnline();

  expect(server.document('x').fields).toMatchObject({ p: 'From the past', q: 'Also' });
  expect(ahead.replica.inbox).toMatchObject([{ clashes: [{ mine: 'From the future' }] }]);
  const time = (error) => new Date(START + error).toISOString();
  const stamps = (clockError) => ({ at: time(0), deviceTime: time(clockError), clockError });
  expect(server.history('x').slice(1)).toMatchObject([stamps(-5 * YEAR), stamps(5 * YEAR)]);
});

test.each([
  ['online', 'broken'],
  ['offline', 'broken'],
  ['online', undefined],
  ['offline', undefined],
])(
  'an action that sets a field and then fails leaves the old value (%s, %s)',
  async (link, errorStatus) => {
    const { world, server, tablet } = await startJobs((job) => {
      const fail = { rule: 'terminate', when: 'F["cost"] <> NULL' };
      const rules = [{ rule: 'setField', field: 'p', value: '"New"' }, fail];
      Object.assign(job.actions[0], { errorStatus, rules });
    });
    await server.edit('x', { p: 'Old' });
    const office = await world.addDevice('olga');
    if (link === 'offline') tablet.goOffline();
    await tablet.tab.send('x', submit);
    expect(tablet.replica.isUndecided('x')).toBe(true);
    expect(tablet.replica.document('x')).toMatchObject({ status: 'draft', fields: { p: 'Old' } });
    const { offers } = await tablet.replica.preview({ type: 'job', document: 'x', isNew: false });
    expect(offers[0].problem?.code, 'it cannot be sent twice').toBe('waiting');
    await tablet.goOnline();

    expect(tablet.tab.verdicts).toMatchObject([{ state: 'failed' }]);
    for (const holder of [server, tablet.replica, office.replica]) {
      expect(holder.document('x')).toMatchObject({
        status: errorStatus ?? 'draft',
        fields: { p: 'Old' },
      });
    }
  },
);

test('G11: a move into a status that has since been deleted lands in its replacement', async () => {
  const { server, tablet } = await startJobs();
  for (let number = 0; number < 20; number += 1) {
    await server.create('job', `job${number}`, { worker: 'ann' });
    await server.act(`job${number}`, 'submit');
  }
  await tablet.goOnline();
  tablet.goOffline();
  await tablet.tab.send('x', submit);

  const replacing = (replaces) =>
    jobsApp((job) => {
      job.statuses[1] = { name: 'review', replaces };
      job.actions[0].to = 'review';
      job.actions[1].from = { review: ['office'] };
    });
  await expect(server.publish(replacing([]))).rejects.toThrow(/holds 20 documents.*replacement/);
  await server.publish(replacing(['submitted']));
  await tablet.goOnline();

  const inReview = tablet.replica.documents('job').filter(({ status }) => status === 'review');
  expect(inReview).toHaveLength(21);
  expect(server.document('x').status).toBe('review');
});
