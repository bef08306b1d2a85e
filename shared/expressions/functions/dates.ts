import { asMoment } from '../convert';
import {
  addDays,
  addMilliseconds,
  addMonths,
  dateOf,
  DateTimeValue,
  DateValue,
  DAY,
  instantAt,
  instantOf,
  midnightOf,
  type Moment,
  wallTime,
} from '../dates';
import { ExpressionError } from '../errors';
import { Decimal } from '../numbers';
import { isEmpty } from '../values';
import type { FunctionDefinition } from './definition';

interface Unit {
  readonly measure: 'months' | 'days' | 'milliseconds';
  readonly size: number;
}

const UNITS = new Map<string, Unit>([
  ['year', { measure: 'months', size: 12 }],
  ['month', { measure: 'months', size: 1 }],
  ['week', { measure: 'days', size: 7 }],
  ['day', { measure: 'days', size: 1 }],
  ['hour', { measure: 'milliseconds', size: 3_600_000 }],
  ['minute', { measure: 'milliseconds', size: 60_000 }],
  ['second', { measure: 'milliseconds', size: 1000 }],
]);

export const DATE_FUNCTIONS: readonly FunctionDefinition[] = [
  {
    name: 'NOW',
    parameters: {},
    returns: 'datetime',
    root: 'CLOCK',
    summary: 'The date and time of this run.',
    example: ['NOW()', '2027-04-03T08:00:00.000Z'],
    run: (_operands, { scope }) => new DateTimeValue(Date.parse(scope.now)),
  },
  {
    name: 'TODAY',
    parameters: {},
    returns: 'date',
    root: 'CLOCK',
    summary: 'The date in the time zone of the action, or else of the app.',
    example: ['TODAY() + 7', '2027-04-10'],
    run: (_operands, { scope }) => dateOf(asMoment(scope.now, 'UTC'), scope.timezone),
  },
  {
    name: 'DATE',
    parameters: { year: 'number', month: 'number', day: 'number' },
    returns: 'date',
    summary: 'A date from its parts. A month or day out of range rolls over.',
    example: ['DATE(2027, 13, 1)', '2028-01-01'],
    run(operands) {
      if ([0, 1, 2].some((index) => isEmpty(operands.value(index)))) return null;
      return new DateValue(
        midnightOf(operands.integer(0), operands.integer(1), operands.integer(2)),
      );
    },
  },
  {
    name: 'DATEVALUE',
    parameters: { value: 'date' },
    returns: 'date',
    summary: 'The local date of a date and time, or the date that a text spells.',
    example: ['DATEVALUE("2027-04-03T23:30:00Z")', '2027-04-04'],
    run: (operands, { scope }) => dateOf(operands.moment(0), scope.timezone),
  },
  {
    name: 'DATETIME',
    parameters: { date: 'date', hour: 'number', 'minute?': 'number' },
    returns: 'datetime',
    summary: 'A local time on a date.',
    example: ['DATETIME(TODAY(), 17, 30)', '2027-04-03T15:30:00.000Z'],
    run(operands, { scope }) {
      const [hour, minute] = [operands.integer(1), operands.integer(2)];
      if (hour < 0 || hour > 23 || minute < 0 || minute > 59) {
        throw new ExpressionError('A time of day must be between 0:00 and 23:59.');
      }
      const { midnight } = dateOf(operands.moment(0), scope.timezone);
      return new DateTimeValue(instantAt(midnight + (hour * 60 + minute) * 60_000, scope.timezone));
    },
  },
  {
    name: 'DATEADD',
    parameters: { date: 'date', amount: 'number', 'unit?': 'text' },
    returns: 'datetime',
    summary: 'Adds days, or "years", "months", "weeks", "hours", "minutes" or "seconds".',
    example: ['DATEADD("2027-01-31", 1, "months")', '2027-02-28'],
    run(operands, { scope }) {
      const moment = operands.moment(0);
      const { measure, size } = unitNamed(operands.text(2, 'days'));
      if (measure === 'milliseconds') {
        return addMilliseconds(moment, operands.number(1).toNumber() * size, scope.timezone);
      }
      const add = measure === 'months' ? addMonths : addDays;
      return add(moment, operands.integer(1) * size, scope.timezone);
    },
  },
  {
    name: 'DATEDIFF',
    parameters: { start: 'date', end: 'date', 'unit?': 'text' },
    returns: 'number',
    summary: 'The whole days, or other units of DATEADD, from start to end.',
    example: ['DATEDIFF("1990-06-15", TODAY(), "years")', '36'],
    run(operands, { scope }) {
      const { measure, size } = unitNamed(operands.text(2, 'days'));
      const amount = between(operands.moment(0), operands.moment(1), measure, scope.timezone);
      return new Decimal(Math.trunc(amount / size));
    },
  },
  {
    name: 'EOMONTH',
    parameters: { date: 'date', 'months?': 'number' },
    returns: 'date',
    summary: 'The last day of the month, or of a number of months later.',
    example: ['EOMONTH(TODAY(), 1)', '2027-05-31'],
    run(operands, { scope }) {
      const date = new Date(wallTime(operands.moment(0), scope.timezone));
      const nextMonth = date.getUTCMonth() + 2 + operands.integer(1);
      return new DateValue(midnightOf(date.getUTCFullYear(), nextMonth, 0));
    },
  },
  part('YEAR', 'The year.', '2027', (date) => date.getUTCFullYear()),
  part('MONTH', 'The month, from 1 to 12.', '4', (date) => date.getUTCMonth() + 1),
  part('DAY', 'The day of the month.', '3', (date) => date.getUTCDate()),
  part('HOUR', 'The local hour, from 0 to 23.', '10', (date) => date.getUTCHours()),
  part('MINUTE', 'The minute of the hour.', '0', (date) => date.getUTCMinutes()),
  part('WEEKDAY', 'The day of the week, from 1 for Monday to 7 for Sunday.', '6', weekday),
  part('WEEKNUM', 'The ISO 8601 week number.', '13', weekNumber),
];

function part(
  name: string,
  summary: string,
  result: string,
  read: (wall: Date) => number,
): FunctionDefinition {
  return {
    name,
    parameters: { date: 'date' },
    returns: 'number',
    summary,
    example: [`${name}(NOW())`, result],
    run: (operands, { scope }) =>
      new Decimal(read(new Date(wallTime(operands.moment(0), scope.timezone)))),
  };
}

function weekday(date: Date): number {
  return date.getUTCDay() || 7;
}

/** A week belongs to the year of its Thursday. */
function weekNumber(date: Date): number {
  const thursday = new Date(date.getTime() + (4 - weekday(date)) * DAY);
  const sinceNewYear = thursday.getTime() - midnightOf(thursday.getUTCFullYear(), 1, 1);
  return Math.floor(sinceNewYear / (7 * DAY)) + 1;
}

function unitNamed(name: string): Unit {
  const unit = UNITS.get(name.toLowerCase().replace(/s$/, ''));
  if (unit) return unit;
  const names = [...UNITS.keys()].map((known) => `"${known}s"`);
  throw new ExpressionError(`The unit must be one of ${names.join(', ')}.`);
}

function between(start: Moment, end: Moment, measure: Unit['measure'], zone: string): number {
  if (measure === 'milliseconds') return instantOf(end, zone) - instantOf(start, zone);
  const [from, to] = [new Date(wallTime(start, zone)), new Date(wallTime(end, zone))];
  if (measure === 'days') return (to.getTime() - from.getTime()) / DAY;

  const years = to.getUTCFullYear() - from.getUTCFullYear();
  const months = years * 12 + to.getUTCMonth() - from.getUTCMonth();
  const beyondEnd = wallTime(addMonths(start, months, zone), zone) - to.getTime();
  return beyondEnd * months > 0 ? months - Math.sign(months) : months;
}
