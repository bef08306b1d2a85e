import { expect, test } from 'vitest';
import { compileApp, typeNamed } from '#shared/model/app';
import { appFile } from '#shared/model/app-file';
import { columnsOf } from '../board/moves';
import { figuresOf, lastOverdueDate } from './figures';

const HOUR = 3_600_000;
const NOW = Date.parse('2027-03-10T12:00:00Z');

const job = {
  name: 'job',
  due: 'by',
  fields: [{ name: 'by', type: 'date' }],
  statuses: [{ name: 'open' }, { name: 'done' }],
  actions: [
    { name: 'finish', from: { open: [] }, to: 'done' },
    { name: 'print', from: { done: [] } },
    { name: 'redo', from: { done: [] }, to: 'done' },
  ],
};
const type = typeNamed(compileApp(appFile.parse({ format: 1, types: [job] }), 1), 'job');

const since = (hours, status = 'open', by = null) => ({
  status,
  statusAt: new Date(NOW - hours * HOUR).toISOString(),
  fields: { by },
});
const figures = (documents) => figuresOf(type, columnsOf(type, documents), NOW, '2027-03-09');

test.each([
  [[2, 100, 9], 9, 100],
  [[2, 100, 10, 4], 7, 100],
  [[-5], 0, 0],
])('waits of %j hours have a median of %i and a longest of %i', (hours, median, longest) => {
  const documents = hours.map((it) => since(it));
  const oldest = documents[hours.indexOf(Math.max(...hours))];
  const wait = { median: median * HOUR, longest: longest * HOUR, oldest };
  expect(figures(documents)[0].wait).toEqual(wait);
});

test('work is overdue from the day after its date, unless no action leaves its status', () => {
  const open = ['2027-03-09', '2027-03-10', null].map((by) => since(1, 'open', by));
  expect(figures([...open, since(1, 'done', '2020-01-01')])).toMatchObject([
    { count: 3, overdue: 1 },
    { count: 1, overdue: 0, wait: undefined },
  ]);
});

test('a day ends in the time zone of the app', () => {
  expect(lastOverdueDate(NOW, 'UTC')).toBe('2027-03-09');
  expect(lastOverdueDate(NOW, 'Pacific/Auckland')).toBe('2027-03-10');
});
