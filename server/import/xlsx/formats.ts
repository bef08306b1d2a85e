import Big from 'big.js';
import { format, getFormatInfo } from 'numfmt';
import { DAY } from '#shared/expressions/dates';
import type { Typed } from '../table';
import { damaged, type Package } from './package';

export interface Cell {
  readonly text: string;
  readonly typed?: Typed;
}

/** Day 0 of each date system. That of 1900 is right from March, since Excel has a 29 February. */
export const EPOCHS = { 1900: Date.UTC(1899, 11, 30), 1904: Date.UTC(1904, 0, 1) };
export const FIRST_OF_MARCH = 61;

/** Excel shows no more digits than this, and those that a file has beyond them are noise. */
export const DIGITS = 15;

const MAX_STYLES = 200_000;
const LONGEST_PATTERN = 255;
const NUMBER = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?$/i;

/** The formats that a file names by number alone, as far as they change what is read. */
// prettier-ignore
const BUILT_IN: [pattern: string, ids: number[]][] = [
  ['0', [1]], ['0.00', [2]], ['#,##0', [3]], ['#,##0.00', [4]], ['0%', [9]], ['0.00%', [10]],
  ['yyyy-mm-dd', [14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58]],
  ['yyyy-mm-dd h:mm', [22]], ['h:mm AM/PM', [18]], ['h:mm:ss AM/PM', [19]], ['h:mm', [20, 32]],
  ['h:mm:ss', [21, 33]], ['mm:ss', [45]], ['[h]:mm:ss', [46]], ['mm:ss.0', [47]],
];

/** The number format of each cell style. */
export async function readPatterns(zip: Package, part: string): Promise<(string | undefined)[]> {
  const byId = new Map(BUILT_IN.flatMap(([pattern, ids]) => ids.map((id) => [id, pattern])));
  const patterns: (string | undefined)[] = [];
  let section = '';
  await zip.read(part, {
    open(name, { numFmtId, formatCode = '' }) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
      if (section === 'numFmts' && name === 'numFmt' && formatCode.length <= LONGEST_PATTERN) {
        byId.set(Number(numFmtId), formatCode);
      }
      if (section === 'cellXfs' && name === 'xf') patterns.push(byId.get(Number(numFmtId)));
      if (patterns.length + byId.size > MAX_STYLES) throw damaged();
    },
  });
  return patterns;
}

/** Only its format tells whether a stored number is an amount, a date or a code with zeros. */
export function numberCell(stored: string, pattern: string | undefined, epoch: number): Cell {
  if (stored.length > LONGEST_PATTERN || !NUMBER.test(stored)) return { text: stored };
  const number = /^-?\d+$/.test(stored) ? stored : new Big(stored).prec(DIGITS).toFixed();
  const plain = { text: number, typed: { number } };
  if (pattern === undefined) return plain;

  const { type } = getFormatInfo(pattern);
  if (type === 'date' || type === 'datetime') return dateCell(Number(stored), type, epoch) ?? plain;
  if (['general', 'scientific', 'text', 'error'].includes(type)) return plain;
  if (/^\d+$/.test(number) && /^0+$/.test(pattern)) {
    return { ...plain, text: number.padStart(pattern.length, '0') };
  }
  const shown = format(pattern, Number(number), { throws: false, nbsp: false }).trim();
  // A time of day is no amount, and a format that hides a value does not empty its cell.
  return type === 'time' ? { text: shown } : { ...plain, text: shown || number };
}

/** Plain arithmetic in UTC, so that no time zone has a say. */
function dateCell(serial: number, type: 'date' | 'datetime', epoch: number): Cell | undefined {
  const isEarly = epoch === EPOCHS[1900] && serial < FIRST_OF_MARCH;
  if (serial < 0 || (isEarly && (serial < 1 || serial >= FIRST_OF_MARCH - 1))) return undefined;
  const date = new Date(epoch + Math.round(serial * DAY) + (isEarly ? DAY : 0));
  if (!(date.getUTCFullYear() <= 9999)) return undefined;
  const moment = date
    .toISOString()
    .replace('T', ' ')
    .replace(/((:00)?\.000)?Z$/, '');
  return { text: type === 'date' ? moment.slice(0, 10) : moment, typed: { moment } };
}
