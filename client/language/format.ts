import { language, locale } from './language';

// A date has no time zone, so it is read and written as UTC.
const dates = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeZone: 'UTC' });
const moments = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });
const counts = new Intl.NumberFormat(locale);

/** Refused work can hold any text where a date belongs. */
function formatTime(format: Intl.DateTimeFormat, text: string): string {
  const time = Date.parse(text);
  return Number.isNaN(time) ? text : format.format(time);
}

export function formatDate(text: string): string {
  return formatTime(dates, text);
}

export function formatMoment(text: string): string {
  return formatTime(moments, text);
}

/** The labels are the app's own. Docket's words are counted with `plural`. */
export function formatCount(count: number | bigint, one?: string, many = one): string {
  const number = counts.format(count);
  if (one === undefined) return number;
  return `${number} ${count === 1 ? one : many}`;
}

const MINUTES_IN = { year: 525_600, day: 1440, hour: 60 };

/** Roughly, in its largest whole unit. */
export function formatDuration(milliseconds: number): string {
  const minutes = Math.abs(milliseconds) / 60_000;
  const [unit, size] = Object.entries(MINUTES_IN).find(([, it]) => minutes >= it) ?? ['minute', 1];
  return formatUnit(Math.round(minutes / size), unit);
}

export function formatUnit(amount: number, unit?: string): string {
  return amount.toLocaleString(language, { style: 'unit', unit, unitDisplay: 'long' });
}
