import * as ZonedDateTime from 'temporal-polyfill/fns/ZonedDateTime';
import { ExpressionError } from './errors';

export const DAY = 86_400_000;
const EARLIEST = Date.parse('0000-01-01T00:00:00.000Z');
export const LATEST = Date.parse('9999-12-31T23:59:59.999Z');

const LONGEST_MOMENT = 100;
const MOMENT =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?:(:\d\d)(\.\d{1,9})?)? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/**
 * What a calendar and a clock on the wall show, as the milliseconds at which they show that in
 * UTC. Its days all have 24 hours, so calendar arithmetic on it is plain arithmetic.
 */
type WallTime = number;

/** A day on the calendar, in no time zone. */
export class DateValue {
  constructor(readonly midnight: WallTime) {
    assertInRange(midnight);
  }

  toString(): string {
    return new Date(this.midnight).toISOString().slice(0, 10);
  }
}

export class DateTimeValue {
  constructor(readonly epochMilliseconds: number) {
    assertInRange(epochMilliseconds);
  }

  toString(): string {
    return new Date(this.epochMilliseconds).toISOString();
  }
}

export type Moment = DateValue | DateTimeValue;

export function isMoment(value: unknown): value is Moment {
  return value instanceof DateValue || value instanceof DateTimeValue;
}

/** Reads ISO 8601. A time without an offset is local to `zone`. */
export function parseMoment(text: string, zone: string): Moment | undefined {
  if (text.length > LONGEST_MOMENT) return undefined;
  const [, date, time, seconds = ':00', fraction = '.', offset] = MOMENT.exec(text.trim()) ?? [];
  if (date === undefined) return undefined;

  const spelled = `${date}T${time ?? '00:00'}${seconds}${fraction.padEnd(4, '0').slice(0, 4)}Z`;
  const wall = Date.parse(spelled);
  // `Date.parse` takes 30 February for a day in March, and 24:00 for the next day's start.
  if (new Date(wall).getUTCDate() !== Number(date.slice(-2))) return undefined;

  if (time === undefined) return new DateValue(wall);
  return new DateTimeValue(offset ? wall - offsetMilliseconds(offset) : instantAt(wall, zone));
}

export function wallTime(moment: Moment, zone: string): WallTime {
  if (moment instanceof DateValue) return moment.midnight;
  const instant = moment.epochMilliseconds;
  if (zone === 'UTC') return instant;
  const zoned = ZonedDateTime.create(BigInt(instant) * 1_000_000n, zone);
  return instant + ZonedDateTime.offsetNanoseconds(zoned) / 1_000_000;
}

/** A time that a clock change skips moves forward; of one that it repeats, the first counts. */
export function instantAt(wall: WallTime, zone: string): number {
  if (zone === 'UTC') return wall;
  const date = new Date(wall);
  return ZonedDateTime.fromFields({
    timeZone: zone,
    year: date.getUTCFullYear(),
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
    millisecond: date.getUTCMilliseconds(),
  }).epochMilliseconds;
}

export function dateOf(moment: Moment, zone: string): DateValue {
  return new DateValue(Math.floor(wallTime(moment, zone) / DAY) * DAY);
}

/** A date stands for its first instant. */
export function instantOf(moment: Moment, zone: string): number {
  return moment instanceof DateValue ? instantAt(moment.midnight, zone) : moment.epochMilliseconds;
}

/** Months count from 1. Months and days out of range roll over, as they do in a spreadsheet. */
export function midnightOf(year: number, month: number, day: number): WallTime {
  return new Date(0).setUTCFullYear(year, month - 1, day);
}

/** Keeps the time on the clock, also across a clock change. */
export function addDays(moment: Moment, days: number, zone: string): Moment {
  if (days === 0) return moment;
  const wall = wallTime(moment, zone) + days * DAY;
  assertInRange(wall);
  return moment instanceof DateValue
    ? new DateValue(wall)
    : new DateTimeValue(instantAt(wall, zone));
}

/** A day that the new month lacks becomes its last day. */
export function addMonths(moment: Moment, months: number, zone: string): Moment {
  const { midnight } = dateOf(moment, zone);
  const date = new Date(midnight);
  const year = date.getUTCFullYear();
  const month = date.getUTCMonth() + 1 + months;
  const target = Math.min(
    midnightOf(year, month, date.getUTCDate()),
    midnightOf(year, month + 1, 0),
  );
  return addDays(moment, (target - midnight) / DAY, zone);
}

export function addMilliseconds(moment: Moment, milliseconds: number, zone: string): Moment {
  return new DateTimeValue(instantOf(moment, zone) + Math.round(milliseconds));
}

function offsetMilliseconds(offset: string): number {
  const digits = offset.replace(/\D/g, '');
  const minutes = Number(digits.slice(0, 2)) * 60 + Number(digits.slice(2));
  return minutes * (offset.startsWith('-') ? -60_000 : 60_000);
}

function assertInRange(milliseconds: number): void {
  if (!(milliseconds >= EARLIEST && milliseconds <= LATEST)) {
    throw new ExpressionError('A date must fall in the years 0 to 9999.');
  }
}
