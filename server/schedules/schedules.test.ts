import { expect, test } from 'vitest';
import { count, HOUR, openYard, writeNote, yardApp } from '../queue/testing/yard';

const process = (name, schedule, more = {}) => ({
  name,
  schedule,
  rules: [writeNote(`"${name}"`)],
  ...more,
});
const hourly = process('hourly', { cron: '0 * * * *' });

async function nextOf({ admin }, howMany = 1) {
  const { schedules } = await admin.call('GET', `/schedules?count=${howMany}`);
  return Object.fromEntries(schedules.map(({ name, next }) => [name, next]));
}

test.each([
  ['2027-03-27T20:00Z', ['2027-03-28T01:00:00.000Z', '2027-03-29T00:30:00.000Z']],
  ['2027-10-30T20:00Z', ['2027-10-31T00:30:00.000Z', '2027-11-01T01:30:00.000Z']],
])(
  'over the clock change after %s a daily run comes once, quarters have no gap, and the preview agrees',
  async (at, nights) => {
    const processes = [
      process('daily', { daily: '02:30' }),
      process('cron', { cron: '30 2 * * *' }),
      process('quarter', { cron: '*/15 * * * *' }),
    ];
    const yard = await openYard({ timezone: 'Europe/Amsterdam', processes }, { at });
    const preview = await nextOf(yard, 32);
    const quarters = [];
    for (let step = 0; step < 32; step += 1) {
      await yard.moveClock(0.25);
      quarters.push(new Date(yard.clock.now).toISOString());
    }
    const timesOf = async (name) => (await yard.runs(`process=${name}`)).map((it) => it.createdAt);
    expect(await timesOf('quarter')).toEqual(quarters);
    expect(preview.quarter).toEqual(quarters);

    for (let step = 0; step < 48; step += 1) await yard.moveClock(0.5);
    for (const name of ['daily', 'cron']) {
      expect(await timesOf(name)).toEqual(nights);
      expect(preview[name].slice(0, 2)).toEqual(nights);
    }
  },
);

test('G10: five hourly runs missed while the server was down become one, which lists them', async () => {
  const yard = await openYard({ processes: [hourly] }, { at: '2027-03-01T11:30Z' });
  await yard.moveClock(0.5);
  await yard.server.stop();
  yard.clock.now += 5.5 * HOUR;
  await yard.server.start();

  const [onTime, catchUp, ...others] = await yard.runs();
  expect(others).toEqual([]);
  expect((await yard.detail(onTime)).missed).toEqual([]);
  expect(await yard.detail(catchUp)).toMatchObject({
    state: 'completed',
    startedBy: null,
    missed: [13, 14, 15, 16, 17].map((hour) => `2027-03-01T${hour}:00:00.000Z`),
  });
  expect(await nextOf(yard)).toEqual({ hourly: ['2027-03-01T18:00:00.000Z'] });
});

test('a hold for a week gives one run', async () => {
  const yard = await openYard({ processes: [hourly] });
  await yard.admin.call('POST', '/queue/hold');
  for (let day = 0; day < 7; day += 1) await yard.moveClock(24);
  await yard.admin.call('POST', '/queue/resume');
  expect(await yard.notes()).toEqual(['hourly']);
  const run = await yard.detail((await yard.runs())[0]);
  expect([run.missed.length, run.hasMoreMissed]).toEqual([100, true]);
});

test('a clock that jumps back repeats no run, and one that was years ahead stops none', async () => {
  const yard = await openYard({ processes: [hourly] });
  for (const hours of [1, -1.5, 0.5, 1]) await yard.moveClock(hours);
  expect(await yard.notes()).toHaveLength(1);

  await yard.moveClock('2037-01-01');
  await yard.moveClock('2027-03-01T13:30Z');
  expect(await yard.notes()).toHaveLength(2);
  await yard.moveClock(0.5);
  expect(await yard.notes()).toHaveLength(3);
});

test('a publication re-arms only what it changes', async () => {
  const every = (name, length, more) => process(name, { every: length }, more);
  const yard = await openYard({
    processes: ['kept', 'changed', 'off', 'gone'].map((it) => every(it, 'PT1H')),
  });
  await yard.moveClock(0.5);
  const processes = [
    every('kept', 'PT1H', { label: 'Renamed' }),
    every('changed', 'PT45M'),
    every('off', 'PT1H', { active: false }),
  ];
  await yard.admin.publish(yardApp({ processes }));
  expect(await nextOf(yard)).toEqual({
    kept: ['2027-03-01T13:00:00.000Z'],
    changed: ['2027-03-01T13:15:00.000Z'],
    off: [],
  });
  await yard.moveClock(0.5);
  expect(await yard.notes()).toEqual(['kept']);
});

test('a scheduled action keeps to its zone, statuses and filter, and an inactive one never runs', async () => {
  const daily = { kind: 'scheduled', schedule: { daily: '09:00' }, rules: [count] };
  const actions = [
    { ...daily, name: 'east', timezone: 'Asia/Tokyo', from: { open: [] }, filter: 'title = "x"' },
    { ...daily, name: 'plain' },
    { ...daily, name: 'off', active: false },
    { name: 'finish', from: { open: ['owner'] }, to: 'done' },
  ];
  const yard = await openYard({ job: { actions } });
  for (const title of ['x', 'y']) await yard.admin.create('job', { title });
  await yard.admin.act(await yard.admin.create('job', { title: 'x' }), 'finish');
  await yard.moveClock('2027-03-02T00:00Z');
  expect(await yard.counts()).toEqual([1, 0, 0]);
  await yard.moveClock('2027-03-02T09:00Z');
  expect(await yard.counts()).toEqual([2, 1, 1]);
});

test('the server runs a schedule by itself, on its own clock', async () => {
  const { admin } = await openYard(
    { processes: [process('beat', { every: 'PT1S' })] },
    { now: Date.now },
  );
  let page = await admin.call('GET', '/runs?state=completed');
  while (page.runs.length === 0) {
    page = await admin.call('GET', `/runs?state=completed&after=${page.asOf}`);
  }
  expect(page.runs[0].name).toBe('beat');
});
