import { swapSeparators } from '../../language/language';

const OTHER_DECIMAL = /^\s*[+-]?\d*,\d*\s*$/;
const THOUSANDS = /^\s*[+-]?[1-9]\d{0,2},\d{3}\s*$/;

/**
 * Takes a point or a comma as the decimal mark, in any language. Only `1,500` where a point is
 * usual, and `1.500` where a comma is, may mean two things: they are left for the engine to refuse.
 */
export function withDecimalPoint(typed: string, isComma?: boolean): string {
  const text = swapSeparators(typed, isComma);
  return OTHER_DECIMAL.test(text) && !THOUSANDS.test(text) ? text.replace(',', '.') : text;
}

/** An instant as a `datetime-local` input holds it: on the device's wall clock. */
export function toWallClock(instant: string): string {
  const date = new Date(instant);
  if (Number.isNaN(date.getTime())) return '';
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 'YYYY-MM-DDTHH:mm'.length);
}
