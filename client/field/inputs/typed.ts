const DECIMAL_COMMA = /^\s*[+-]?\d*,\d*\s*$/;
const THOUSANDS = /^\s*[+-]?[1-9]\d{0,2},\d{3}\s*$/;

/**
 * Turns a decimal comma into a point. Where the device's language writes a point, `1,500` may mean
 * two things: it is left for the engine to refuse.
 */
export function withDecimalPoint(text: string, locale?: string): string {
  if (!DECIMAL_COMMA.test(text)) return text;
  const writesComma = (0.5).toLocaleString(locale).includes(',');
  return THOUSANDS.test(text) && !writesComma ? text : text.replace(',', '.');
}

/** An instant as a `datetime-local` input holds it: on the device's wall clock. */
export function toWallClock(instant: string): string {
  const date = new Date(instant);
  if (Number.isNaN(date.getTime())) return '';
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 'YYYY-MM-DDTHH:mm'.length);
}
