import type Big from 'big.js';
import { isMoment, type Moment, parseMoment } from './dates';
import { ExpressionError } from './errors';
import { bounded, isWhole, ONE, parseNumber, ZERO } from './numbers';
import { describe, isEmpty, isNumber, type Value } from './values';

/** The number that a value is or spells. */
export function spelledNumber(value: Value): Big | undefined {
  if (typeof value === 'string') return parseNumber(value);
  return isNumber(value) ? value : undefined;
}

export function spelledMoment(value: Value, zone: string): Moment | undefined {
  if (typeof value === 'string') return parseMoment(value, zone);
  return isMoment(value) ? value : undefined;
}

export function spelledBoolean(value: Value): boolean | undefined {
  if (typeof value === 'boolean') return value;
  if (typeof value !== 'string' || !/^(true|false)$/i.test(value)) return undefined;
  return value.toLowerCase() === 'true';
}

/** For arithmetic, where empty and FALSE count as 0, and TRUE as 1. */
export function asNumber(value: Value): Big {
  if (value === true) return ONE;
  if (value === false || isEmpty(value)) return ZERO;
  const number = spelledNumber(value);
  if (!number) throw mismatch('A number such as 12.5', value);
  return bounded(number);
}

export function asInteger(value: Value): number {
  const number = asNumber(value);
  if (!isWhole(number)) throw new ExpressionError('A whole number is needed here.');
  return number.toNumber();
}

export function asMoment(value: Value, zone: string): Moment {
  const moment = spelledMoment(value, zone);
  if (!moment) throw mismatch('A date such as 2027-04-03', value);
  return moment;
}

/** A single value counts as a list of one, and empty as a list of none. */
export function asList(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  return value === null ? [] : [value];
}

function mismatch(needed: string, value: Value): ExpressionError {
  const found = typeof value === 'string' ? 'text that does not spell one' : describe(value);
  return new ExpressionError(`${needed} is needed here, not ${found}.`);
}
