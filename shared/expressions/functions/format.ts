import type Big from 'big.js';
import { asNumber, spelledMoment } from '../convert';
import { wallTime } from '../dates';
import { ExpressionError } from '../errors';
import { OPERATION_COST } from '../limits';
import { ZERO } from '../numbers';
import { isEmpty, toText } from '../values';
import type { FunctionDefinition } from './definition';

const LONGEST_FORMAT = 100;

/** The separator of thousands, the whole digits, the decimal mark, fixed and optional decimals. */
const NUMBER_FORMAT = /(?:#([,. '])##)?#*(0+|#)(?:([.,])(?=[0#])(0*)(#*))?/;
const DATE_CODES = /"[^"]*"|am\/pm|y+|m+|d+|h+|s+/gi;

// Not translated: a value must be the same on every device.
const MONTHS = [
  'January',
  'February',
  'March',
  'April',
  'May',
  'June',
  'July',
  'August',
  'September',
  'October',
  'November',
  'December',
];
// Not translated.
const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

export const FORMAT_FUNCTIONS: readonly FunctionDefinition[] = [
  {
    name: 'TEXT',
    parameters: { value: 'text', 'format?': 'text' },
    returns: 'text',
    summary: 'A value as text, in a format such as "#,##0.00", "0%" or "d mmm yyyy hh:mm".',
    example: ['TEXT(NOW(), "dd-mm-yyyy hh:mm")', '03-04-2027 10:00'],
    run(operands, { scope, budget }) {
      const [value, format] = [operands.value(0), operands.text(1)];
      if (isEmpty(value) || format === '') return toText(value);
      if (format.length > LONGEST_FORMAT) {
        throw new ExpressionError(`A format may have at most ${LONGEST_FORMAT} characters.`);
      }
      budget.spend(format.length * OPERATION_COST);
      const moment = spelledMoment(value, scope.timezone);
      return moment
        ? formatDate(new Date(wallTime(moment, scope.timezone)), format)
        : formatNumber(asNumber(value), format);
    },
  },
];

function formatNumber(number: Big, format: string): string {
  const match = NUMBER_FORMAT.exec(format);
  if (!match) throw new ExpressionError('A format for a number needs digits, as in "0.00".');
  const [pattern, thousands = '', digits = '', mark = '', fixed = '', optional = ''] = match;

  const scaled = format.includes('%') ? number.times(100) : number;
  const rounded = scaled.round(fixed.length + optional.length);
  const [whole = '', fraction = ''] = rounded.abs().toFixed().split('.');
  const grouped = whole.padStart(digits.length, '0').replace(/\B(?=(\d{3})+$)/g, thousands);
  const decimals = fraction.padEnd(fixed.length, '0');
  const sign = rounded.lt(ZERO) ? '-' : '';
  return sign + format.replace(pattern, decimals ? grouped + mark + decimals : grouped);
}

function formatDate(wall: Date, format: string): string {
  const letters = (format.match(DATE_CODES) ?? []).map((code) => code.charAt(0).toLowerCase());
  const hours = wall.getUTCHours();
  let position = -1;
  return format.replace(DATE_CODES, (code) => {
    position++;
    const padded = (number: number): string => String(number).padStart(code.length, '0');
    const named = (name = ''): string => (code.length === 3 ? name.slice(0, 3) : name);

    switch (letters[position]) {
      case 'y':
        return padded(code.length > 2 ? wall.getUTCFullYear() : wall.getUTCFullYear() % 100);
      case 'm': {
        if (code.length > 2) return named(MONTHS[wall.getUTCMonth()]);
        // As in a spreadsheet, m means minutes next to hours or seconds.
        const isMinute = letters[position - 1] === 'h' || letters[position + 1] === 's';
        return padded(isMinute ? wall.getUTCMinutes() : wall.getUTCMonth() + 1);
      }
      case 'd':
        return code.length > 2 ? named(WEEKDAYS[wall.getUTCDay()]) : padded(wall.getUTCDate());
      case 'h':
        return padded(letters.includes('a') ? hours % 12 || 12 : hours);
      case 'a':
        return hours < 12 ? code.slice(0, 2) : code.slice(3);
      case 's':
        return padded(wall.getUTCSeconds());
      default:
        return code.slice(1, -1);
    }
  });
}
