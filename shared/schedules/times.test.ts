import { expect, test } from 'vitest';
import { recurrence } from '../model/schedule';
import { parseApp } from '../publish/check-app';
import { nextTimes } from './times';

function times(schedule, from, count) {
  const start = Date.parse(from);
  const series = { schedule: recurrence.parse(schedule), timezone: 'Europe/Amsterdam', start };
  return nextTimes(series, start, count).map((time) => new Date(time).toISOString().slice(0, 16));
}

test.each([
  [{ daily: '2:30' }, '2027-03-27T12:00Z', ['2027-03-28T01:00', '2027-03-29T00:30']],
  [{ daily: '02:30' }, '2027-10-30T12:00Z', ['2027-10-31T00:30', '2027-11-01T01:30']],
  [{ cron: '30 2,14 * * *' }, '2027-10-30T20:00Z', ['2027-10-31T00:30', '2027-10-31T13:30']],
  [{ cron: '30 2,14 * * *' }, '2027-03-27T20:00Z', ['2027-03-28T01:00', '2027-03-28T12:30']],
  [{ every: 'PT45M' }, '2027-10-31T00:00Z', ['2027-10-31T00:45', '2027-10-31T01:30']],
  [{ every: 'PT24H' }, '2027-03-27T01:30Z', ['2027-03-28T01:30', '2027-03-29T01:30']],
  [{ every: 'P1D' }, '2027-03-27T01:30Z', ['2027-03-28T01:30', '2027-03-29T00:30']],
  [{ every: 'P1M' }, '2027-01-31T11:00Z', ['2027-02-28T11:00', '2027-03-31T10:00']],
  [{ weekly: ['sun', 'tue'], at: '08:00' }, '2027-01-01', ['2027-01-03T07:00', '2027-01-05T07:00']],
  [{ monthly: 1 }, '2027-01-15', ['2027-01-31T23:00', '2027-02-28T23:00']],
  [{ monthly: 30, at: '12:00' }, '2027-02-01', ['2027-02-28T11:00', '2027-03-30T10:00']],
  [{ monthly: 29, at: '12:00' }, '2028-02-01', ['2028-02-29T11:00', '2028-03-29T10:00']],
  [{ monthly: 31, at: '12:00' }, '2027-04-01', ['2027-04-30T10:00', '2027-05-31T10:00']],
  [{ yearly: '02-29', at: '12:00' }, '2027-01-01', ['2027-02-28T11:00', '2028-02-29T11:00']],
  [{ yearly: '12-05', at: '12:00' }, '2027-01-01', ['2027-12-05T11:00', '2028-12-05T11:00']],
])('%j from %s', (schedule, from, expected) => {
  expect(times(schedule, from, 2)).toEqual(expected);
});

test('an interval keeps its rhythm however long after its start it is asked', () => {
  const series = { schedule: { every: 'P1M' }, timezone: 'UTC', start: Date.parse('2027-01-31') };
  expect(nextTimes(series, Date.parse('2060-02-29'), 1)).toEqual([Date.parse('2060-03-31')]);
});

test.each([
  [{ cron: '61 * * * *' }, 'minute: 61'],
  [{ cron: 'nightly' }, 'Expected minute, hour'],
  [{ cron: '2027-01-01T00:00:00' }, 'Expected minute, hour'],
  [{ cron: '0 0 30 2 *' }, 'never comes round'],
  [{ yearly: '04-31' }, 'never comes round'],
  [{ yearly: '31-12' }, 'never comes round'],
  [{ every: 'PT0S' }, 'at least a second'],
  [{ every: 'PT0.01S' }, 'at least a second'],
  [{ every: 'P99999999999999Y' }, 'at most 100 years'],
  [{ every: '45 minutes' }, 'PT45M'],
  [{ daily: '25:00' }, '02:30'],
  [{}, 'A timer needs'],
  [{ before: 'P1D' }, 'A timer needs'],
  [{ after: 'PT0S' }, 'at least a second'],
  [{ field: 'title', after: 'P1D' }, 'no date field named "title"'],
  [{ field: 'due', after: 'P1D', before: 'P1D' }, 'not both'],
])('publishing refuses the schedule %j', (schedule, message) => {
  const fields = [
    { name: 'title', type: 'text' },
    { name: 'due', type: 'date' },
  ];
  const actions = [{ name: 'remind', kind: 'scheduled', schedule }];
  expect(() => parseApp({ format: 1, types: [{ name: 'job', fields, actions }] })).toThrow(message);
});

test.each([{ after: 'PT1H' }, { every: 'PT0S' }])('a process cannot have %j', (schedule) => {
  const file = { format: 1, processes: [{ name: 'sweep', schedule }] };
  expect(() => parseApp(file)).toThrow('processes.sweep.schedule');
});
