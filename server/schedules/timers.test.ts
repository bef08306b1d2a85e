import { expect, test } from 'vitest';
import { count, openYard, yardApp } from '../queue/testing/yard';

const moves = [
  { name: 'submit', from: { open: ['owner'] }, to: 'submitted' },
  { name: 'approve', from: { submitted: ['owner'] }, to: 'done' },
  { name: 'recall', from: { submitted: ['owner'] }, to: 'open' },
];

function timed(schedule, more = {}) {
  const timer = { name: 'timer', kind: 'scheduled', schedule, rules: [count], ...more };
  return { timezone: 'Europe/Amsterdam', job: { actions: [...moves, timer] } };
}

const escalating = (after = 'PT48H', more = {}) =>
  timed({ after }, { from: { submitted: [] }, ...more });
const submit = async ({ admin }, fields = {}) =>
  admin.act(await admin.create('job', fields), 'submit');

test('G10: of two that wait 48 hours, the one not approved at hour 47 escalates once, across a restart', async () => {
  const yard = await openYard(escalating());
  const [approved, waiting] = [await submit(yard), await submit(yard)];
  await yard.moveClock(47);
  await yard.admin.act(approved, 'approve');
  await yard.admin.edit(waiting, { title: 'An edit does not set it back' });
  await yard.server.restart();
  expect(await yard.counts()).toEqual([0, 0]);
  await yard.moveClock(1);
  expect(await yard.counts()).toEqual([0, 1]);
  await yard.server.restart();
  await yard.moveClock(100);
  expect(await yard.runs()).toMatchObject([{ name: 'job.timer', document: waiting.id }]);
});

test('entering the status anew starts the timer again, and voids a run that was held', async () => {
  const yard = await openYard(escalating());
  const job = await submit(yard);
  await yard.admin.call('POST', '/queue/hold');
  await yard.moveClock(48);
  await yard.admin.act(await yard.admin.act(job, 'recall'), 'submit');
  await yard.admin.call('POST', '/queue/resume');
  await yard.moveClock(47);
  expect(await yard.counts()).toEqual([0]);
  await yard.moveClock(1);
  expect(await yard.counts()).toEqual([1]);
});

test('the filter is checked when a timer fires, and a deleted document has none', async () => {
  const yard = await openYard(escalating('PT1H', { filter: 'title = "urgent"' }));
  await yard.admin.edit(await submit(yard), { title: 'urgent' });
  await yard.admin.edit(await submit(yard, { title: 'urgent' }), { title: 'calm' });
  await yard.admin.delete(await submit(yard, { title: 'urgent' }));
  await yard.moveClock(1);
  expect(await yard.counts()).toEqual([1, 0]);
  expect((await yard.runs()).map(({ state }) => state)).toEqual(['completed', 'completed']);
});

test('a timer before a date counts in calendar days from local midnight, and follows the date', async () => {
  const yard = await openYard(timed({ field: 'due', before: 'P3D' }));
  const next = async () => (await yard.admin.call('GET', '/schedules')).schedules[0].next;
  const job = await yard.admin.create('job', { due: '2027-03-30' });
  expect(await next()).toEqual(['2027-03-26T23:00:00.000Z']);
  await yard.moveClock('2027-03-26T23:00Z');
  await yard.admin.act(job, 'submit');
  expect([await yard.counts(), await next()]).toEqual([[1], []]);

  await yard.admin.edit(job, { due: '2027-04-10' });
  expect(await next()).toEqual(['2027-04-06T22:00:00.000Z']);
  await yard.admin.edit(job, { due: null });
  expect(await next()).toEqual([]);
});

test('G11: publishing arms existing documents, moves those that wait, and fires none again', async () => {
  const yard = await openYard({ job: { actions: moves } });
  await submit(yard);
  await yard.moveClock(40);
  await submit(yard);
  await yard.admin.create('job');
  await yard.admin.publish(yardApp(escalating()));
  await yard.moveClock(8);
  expect(await yard.counts()).toEqual([1, 0, 0]);

  await yard.admin.publish(yardApp(escalating('PT9H', { active: false })));
  await yard.moveClock(2);
  expect(await yard.counts()).toEqual([1, 0, 0]);
  await yard.admin.publish(yardApp(escalating('PT9H')));
  expect(await yard.counts()).toEqual([1, 1, 0]);
});

test('G11: a status that gets a new name keeps its time, and fires no timer again', async () => {
  const yard = await openYard(escalating());
  await submit(yard);
  await yard.moveClock(40);
  await submit(yard);
  await yard.moveClock(8);
  expect(await yard.counts()).toEqual([1, 0]);

  const app = JSON.parse(JSON.stringify(yardApp(escalating())).replaceAll('submitted', 'sent'));
  const { statuses } = app.types.find(({ name }) => name === 'job');
  statuses.find(({ name }) => name === 'sent').replaces = ['submitted'];
  await yard.admin.publish(app);
  await yard.moveClock(40);
  expect(await yard.counts()).toEqual([1, 1]);
  await yard.moveClock(48);
  expect(await yard.counts()).toEqual([1, 1]);
});

test('G12: a timer that keeps setting itself in the past fires at most once a second', async () => {
  const rules = [
    count,
    {
      rule: 'setField',
      field: 'startsAt',
      value: 'IF(F["count"] = 1, "2020-01-02T00:00Z", "2020-01-03T00:00Z")',
    },
  ];
  const yard = await openYard(timed({ field: 'startsAt' }, { rules }));
  await yard.admin.create('job', { startsAt: '2020-01-01T00:00Z' });
  expect(await yard.counts()).toEqual([1]);
  yard.clock.now += 1_000;
  expect(await yard.counts()).toEqual([2]);
});

test('more timers than one transaction takes all fire', async () => {
  const yard = await openYard(timed({ after: 'PT1H' }));
  await yard.admin.call('POST', '/import/job', `title\n${'x\n'.repeat(250)}`);
  await yard.moveClock(1);
  expect(await yard.counts()).toEqual(Array(250).fill(1));
});
