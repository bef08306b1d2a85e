import type Big from 'big.js';
import { asInteger, asNumber, spelledMoment } from './convert';
import { addDays, addMilliseconds, DateValue, DAY, instantOf, type Moment } from './dates';
import { ExpressionError } from './errors';
import type { Evaluation } from './evaluation';
import { bounded, Decimal, divide, multiply, power } from './numbers';
import { isEmpty, type Value } from './values';

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '^';

type Operation = (left: Value, right: Value, evaluation: Evaluation) => Value;

export const ARITHMETIC: Readonly<Record<ArithmeticOperator, Operation>> = {
  '+': add,
  '-': subtract,
  '*': (left, right, { budget }) => multiply(asNumber(left), asNumber(right), budget),
  // A form that is not filled in yet is no fault, so only a real zero fails.
  '/': (left, right, { budget }) =>
    isEmpty(right) ? null : divide(asNumber(left), asNumber(right), budget),
  '^': (left, right, { budget }) => power(asNumber(left), asNumber(right), budget),
};

function add(left: Value, right: Value, { scope }: Evaluation): Value {
  const leftMoment = spelledMoment(left, scope.timezone);
  if (leftMoment) return shift(leftMoment, asNumber(right), scope.timezone);
  const rightMoment = spelledMoment(right, scope.timezone);
  if (rightMoment) return shift(rightMoment, asNumber(left), scope.timezone);
  return bounded(asNumber(left).plus(asNumber(right)));
}

function subtract(left: Value, right: Value, evaluation: Evaluation): Value {
  const zone = evaluation.scope.timezone;
  const end = spelledMoment(left, zone);
  const start = spelledMoment(right, zone);
  if (end && start) return daysBetween(start, end, evaluation);
  if (end) return shift(end, asNumber(right).neg(), zone);
  if (!start) return bounded(asNumber(left).minus(asNumber(right)));
  if (isEmpty(left)) return null;
  throw new ExpressionError('A date can only be subtracted from another date.');
}

/** Whole days move along the calendar; the rest of a day is time that passes. */
function shift(moment: Moment, days: Big, zone: string): Moment {
  if (moment instanceof DateValue) return addDays(moment, asInteger(days), zone);
  const whole = days.round(0, Decimal.roundDown);
  const rest = days.minus(whole).toNumber() * DAY;
  return addMilliseconds(addDays(moment, whole.toNumber(), zone), rest, zone);
}

function daysBetween(start: Moment, end: Moment, { scope, budget }: Evaluation): Big {
  const zone = start instanceof DateValue && end instanceof DateValue ? 'UTC' : scope.timezone;
  const elapsed = instantOf(end, zone) - instantOf(start, zone);
  return divide(new Decimal(elapsed), new Decimal(DAY), budget);
}
