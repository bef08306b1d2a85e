import type Big from 'big.js';
import type { Comparator } from '../expressions/compare';
import { spelledBoolean, spelledMoment, spelledNumber } from '../expressions/convert';
import { dateOf, DateValue, DAY, instantAt, LATEST } from '../expressions/dates';
import { ExpressionError } from '../expressions/errors';
import { bounded, floor, isWhole } from '../expressions/numbers';
import { wellFormed } from '../expressions/text';
import { isEmpty, toText, type Value } from '../expressions/values';
import type { Json } from '../model/document';
import { ALL, and, type Filter, NONE, not, oneOf, type Operand, or } from './filter';
import { onlyEmptiness } from './operands';

const MAX_SEARCH_LENGTH = 1000;
/** Each whole day is a pair of comparisons. */
const MAX_DAYS = 366;

/** Compares a field with a value, which it converts to the field's kind. */
export function compareWith(left: Operand, op: Comparator, value: Value, zone: string): Filter {
  if (isEmpty(value)) return op === '=' || op === '<>' ? test(left, op, null) : NONE;
  if (Array.isArray(value)) {
    throw new ExpressionError(`To compare "${left.field}" with a list, use IN.`);
  }
  switch (left.kind) {
    case 'text':
      return test(left, op, wellFormed(toText(value)));
    case 'boolean':
      return test(left, op, spelledBoolean(value) ?? refuse(left, 'TRUE or FALSE'));
    case 'integer':
    case 'decimal': {
      const number = bounded(spelledNumber(value) ?? refuse(left, 'a number such as 12.5'));
      if (left.kind === 'integer') return compareInteger(left, op, number);
      return test(left, op, number.toFixed());
    }
    case 'date':
    case 'datetime': {
      const moment = spelledMoment(value, zone) ?? refuse(left, 'a date such as "2027-04-03"');
      if (left.kind === 'date') return test(left, op, dateOf(moment, zone).toString());
      if (moment instanceof DateValue) return compareDay(left, op, moment, zone);
      return test(left, op, moment.toString());
    }
    default:
      throw onlyEmptiness(left);
  }
}

export function within(left: Operand, values: readonly Value[], zone: string): Filter {
  const exact: Json[] = [];
  const days: Filter[] = [];
  for (const value of values) {
    const filter = compareWith(left, '=', value, zone);
    if (filter.op === '=' && 'value' in filter.right) exact.push(filter.right.value);
    else if (filter !== NONE && days.push(filter) > MAX_DAYS) {
      throw new ExpressionError(`IN takes at most ${MAX_DAYS} whole days. Use >= and <= instead.`);
    }
  }
  return or(oneOf(left, exact), ...days);
}

export function searchFor(left: Operand, op: 'contains' | 'startsWith', value: Value): Filter {
  const text = toText(value);
  if (text.length > MAX_SEARCH_LENGTH) {
    throw new ExpressionError('A text to search for may have at most 1,000 characters.');
  }
  return text === '' ? NONE : { op, left, right: { value: wellFormed(text) } };
}

function compareInteger(left: Operand, op: Comparator, number: Big): Filter {
  const whole = Number(floor(number).toFixed());
  if (isWhole(number)) return test(left, op, whole);
  if (op === '=' || op === '<>') return op === '=' ? NONE : ALL;
  return test(left, op.startsWith('<') ? '<=' : '>', whole);
}

/** To a date-and-time field, a date is all of that day in the time zone. */
function compareDay(left: Operand, op: Comparator, day: DateValue, zone: string): Filter {
  const stored = (instant: number): string => new Date(Math.min(instant, LATEST)).toISOString();
  const first = stored(instantAt(day.midnight, zone));
  const last = stored(instantAt(day.midnight + DAY, zone) - 1);
  if (op === '<' || op === '>=') return test(left, op, first);
  if (op === '>' || op === '<=') return test(left, op, last);
  const during = and(test(left, '>=', first), test(left, '<=', last));
  return op === '=' ? during : not(during);
}

function test(left: Operand, op: Comparator, value: Json): Filter {
  return { op, left, right: { value } };
}

function refuse({ field }: Operand, needed: string): never {
  throw new ExpressionError(`The field "${field}" can only be compared with ${needed}.`);
}
