import * as z from 'zod';

export type DateOrder = 'dmy' | 'mdy' | 'ymd';

const MONTHS = Array.from({ length: 12 }, (_, month) =>
  new Date(2000, month).toLocaleString('en', { month: 'long' }).toLowerCase(),
);

const TIME = /(?:T|,?\s+)(\d{1,2})(:\d\d(?::\d\d(?:\.\d+)?)?)\s*([ap]m)?\s*(Z|UTC|[+-][\d:]+)?$/i;
const NUMERIC = /^(\d+)([-/.]) ?(\d+)\2 ?(\d+)$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)$/;
const DAY_FIRST = /^(\d\d?)(?:st|nd|rd|th|\.)?[ -]([a-z]{3,})\.?,?[ -](\d+)$/i;
const MONTH_FIRST = /^([a-z]{3,})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d+)$/i;
const LONGEST = 60;

/** A two-digit year below this is in the 2000s, as it is in Excel. */
const CENTURY_PIVOT = 50;

const calendarDate = z.iso.date();

/** Gives `2027-04-03`. A time of midnight, which spreadsheets add to dates, is let through. */
export function readDate(text: string, order: DateOrder): string | undefined {
  const [date, time = ''] = readDateTime(text, order)?.split('T') ?? [];
  return /^[0:.]+Z?$/.test(time) ? date : undefined;
}

/** Gives ISO 8601. Without an offset in the text it has none, and so is in the app's zone. */
export function readDateTime(text: string, order: DateOrder): string | undefined {
  if (text.length > LONGEST) return undefined;
  const time = TIME.exec(text);
  const date = dateOf(text.slice(0, time?.index).replace(/\s+/g, ' '), order);
  if (!date || !time) return date && `${date}T00:00`;

  const [, digits, rest, half, zone = ''] = time;
  let hour = Number(digits);
  if (half && hour > 12) return undefined;
  if (half) hour = (hour % 12) + (half.toLowerCase() === 'pm' ? 12 : 0);
  return `${date}T${twoDigits(hour)}${rest}${/^[zu]/i.test(zone) ? 'Z' : zone}`;
}

function dateOf(text: string, order: DateOrder): string | undefined {
  const [year = '', month, day] = partsOf(text, order);
  const century = Number(year) < CENTURY_PIVOT ? '20' : '19';
  const date = `${year.length === 2 ? century : ''}${year}-${twoDigits(month)}-${twoDigits(day)}`;
  return calendarDate.safeParse(date).success ? date : undefined;
}

/** The year, the month and the day. `order` counts only where the text itself leaves it open. */
function partsOf(text: string, order: DateOrder): (string | undefined)[] {
  const [, first, , second, third] = NUMERIC.exec(text) ?? [];
  if (first?.length === 4 || (first && order === 'ymd')) return [first, second, third];
  if (first) return order === 'dmy' ? [third, second, first] : [third, first, second];

  const dayFirst = DAY_FIRST.exec(text);
  if (dayFirst) return [dayFirst[3], monthNamed(dayFirst[2]), dayFirst[1]];
  const monthFirst = MONTH_FIRST.exec(text);
  if (monthFirst) return [monthFirst[3], monthNamed(monthFirst[1]), monthFirst[2]];
  return COMPACT.exec(text)?.slice(1) ?? [];
}

function monthNamed(name = ''): string {
  return String(MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1);
}

function twoDigits(number: string | number = ''): string {
  return String(number).padStart(2, '0');
}
