import Big from 'big.js';
import { ExpressionError } from './errors';
import { type Budget, MAX_DIGITS } from './limits';

/** A constructor of our own, so that no other user of big.js changes how we round. */
export const Decimal = Big();
Decimal.DP = 30;
Decimal.RM = Big.roundHalfUp;

export const ZERO = new Decimal(0);
export const ONE = new Decimal(1);

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?$/i;
const MAX_EXPONENT = 1_000_000;

/** A number that prints as it was stored, trailing zeros included. Arithmetic drops the scale. */
type Scaled = Big & { readonly scale?: number };

export function parseNumber(text: string): Big | undefined {
  if (text.length > 3 * MAX_DIGITS) return undefined;
  const trimmed = text.trim();
  if (!NUMBER.test(trimmed)) return undefined;
  return new Decimal(trimmed.startsWith('+') ? trimmed.slice(1) : trimmed);
}

export function parseStoredDecimal(text: string): Scaled | undefined {
  const number = parseNumber(text);
  const point = text.indexOf('.');
  return number && point >= 0 ? Object.assign(number, { scale: text.length - point - 1 }) : number;
}

export function printNumber(number: Scaled): string {
  return number.toFixed(number.scale);
}

export function isWhole(number: Big): boolean {
  return number.e >= number.c.length - 1;
}

export function floor(number: Big): Big {
  return number.round(0, number.s < 0 ? Big.roundUp : Big.roundDown);
}

export function ceiling(number: Big): Big {
  return floor(number.neg()).neg();
}

/** Keeps a number within the digits that arithmetic can afford. */
export function bounded(number: Big): Big {
  if (number.e >= MAX_DIGITS) throw tooLarge();
  const places = number.c.length - number.e - 1;
  return places > MAX_DIGITS ? number.round(MAX_DIGITS) : number;
}

export function multiply(left: Big, right: Big, budget: Budget): Big {
  budget.spend(left.c.length * right.c.length);
  return bounded(left.times(right));
}

export function divide(left: Big, right: Big, budget: Budget): Big {
  if (right.eq(ZERO)) throw new ExpressionError('A number cannot be divided by zero.');
  const digits = Math.max(left.e - right.e, 0) + Decimal.DP;
  budget.spend(digits * right.c.length * 5);
  return bounded(new Decimal(left).div(right));
}

export function power(base: Big, exponent: Big, budget: Budget): Big {
  if (exponent.abs().gt(MAX_EXPONENT)) {
    throw new ExpressionError('An exponent must be between -1,000,000 and 1,000,000.');
  }
  if (!isWhole(exponent)) return approximatePower(base, exponent);

  // Big's own `pow` keeps every digit, which for 1.0001 ^ 100000 would take minutes.
  let result = ONE;
  for (const bit of exponent.abs().toNumber().toString(2)) {
    result = multiply(result, result, budget);
    if (bit === '1') result = multiply(result, base, budget);
  }
  return exponent.lt(ZERO) ? divide(ONE, result, budget) : result;
}

function approximatePower(base: Big, exponent: Big): Big {
  if (base.lt(ZERO)) throw new ExpressionError('A negative number has no root.');
  const result = base.toNumber() ** exponent.toNumber();
  if (!Number.isFinite(result)) throw tooLarge();
  // JavaScript engines differ in the last digits, and the device must agree with the server.
  return bounded(new Decimal(result.toPrecision(14)));
}

function tooLarge(): ExpressionError {
  return new ExpressionError(`A number may have at most ${MAX_DIGITS} digits before the point.`);
}
