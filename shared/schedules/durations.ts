import * as Duration from 'temporal-polyfill/fns/Duration';
import * as ZonedDateTime from 'temporal-polyfill/fns/ZonedDateTime';
import { DAY } from '../expressions/dates';

const DAYS_IN_MONTH = 365.2425 / 12;

/** The part that follows the calendar and the clock on the wall, and the part that is exact. */
function partsOf(duration: string): { months: number; days: number; milliseconds: number } {
  const { years, months, weeks, days, hours, minutes, seconds, milliseconds } =
    Duration.fromString(duration);
  return {
    months: years * 12 + months,
    days: weeks * 7 + days,
    milliseconds: ((hours * 60 + minutes) * 60 + seconds) * 1000 + milliseconds,
  };
}

/** In milliseconds, with days and months of average length. Throws a `RangeError` if absurd. */
export function usualLength(duration: string): number {
  const { months, days, milliseconds } = partsOf(duration);
  return (months * DAYS_IN_MONTH + days) * DAY + milliseconds;
}

/** `P1D` keeps the time on the clock across a clock change, and `PT24H` does not. */
export function shift(instant: number, duration: string, times: number, zone: string): number {
  const { months, days, milliseconds } = partsOf(duration);
  if (months === 0 && days === 0) return instant + milliseconds * times;
  const start = ZonedDateTime.create(BigInt(instant) * 1_000_000n, zone);
  const calendar = Duration.fromFields({ months: months * times, days: days * times });
  return ZonedDateTime.add(start, calendar).epochMilliseconds + milliseconds * times;
}
