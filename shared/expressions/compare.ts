import { deepEqual } from 'fast-equals';
import { spelledBoolean, spelledMoment, spelledNumber } from './convert';
import { dateOf, DateTimeValue, isMoment, type Moment } from './dates';
import { ExpressionError } from './errors';
import { compareTexts } from './text';
import { describe, DocumentValue, isEmpty, isNumber, toJson, type Value } from './values';

export type Comparator = '=' | '<>' | '<' | '<=' | '>' | '>=';

/** Whether a comparator holds of two values, given the sign of their difference. */
export const HOLDS: Readonly<Record<Comparator, (order: number) => boolean>> = {
  '=': (order) => order === 0,
  '<>': (order) => order !== 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

/** Empty equals only empty, and is neither less nor more than anything. */
export function compare(left: Value, comparator: Comparator, right: Value, zone: string): boolean {
  if (comparator === '=') return areEqual(left, right, zone);
  if (comparator === '<>') return !areEqual(left, right, zone);
  if (isEmpty(left) || isEmpty(right)) return false;
  return HOLDS[comparator](order(left, right, zone));
}

export function areEqual(left: Value, right: Value, zone: string): boolean {
  if (isEmpty(left) || isEmpty(right)) return isEmpty(left) && isEmpty(right);
  if (typeof left === 'string' && typeof right === 'string') return left === right;
  if (Array.isArray(left) && Array.isArray(right)) {
    return (
      left.length === right.length &&
      left.every((item, index) => areEqual(item, right[index] ?? null, zone))
    );
  }
  if (Array.isArray(left) || Array.isArray(right)) return false;
  const difference = tryOrder(left, right, zone);
  return difference === undefined ? deepEqual(toJson(left), toJson(right)) : difference === 0;
}

export function order(left: Value, right: Value, zone: string): number {
  const difference = tryOrder(left, right, zone);
  if (difference === undefined) {
    throw new ExpressionError(incomparable(describe(left), describe(right)));
  }
  return difference;
}

export function incomparable(left: string, right: string): string {
  return `It is not possible to compare ${left} with ${right}.`;
}

/** Text takes the kind of the other side, if it spells a value of that kind. */
function tryOrder(left: Value, right: Value, zone: string): number | undefined {
  if (left instanceof DocumentValue || right instanceof DocumentValue) return undefined;
  if (typeof left === 'string' && typeof right === 'string') return compareTexts(left, right);
  if (isNumber(left) || isNumber(right)) {
    const [first, second] = [spelledNumber(left), spelledNumber(right)];
    return first && second && first.cmp(second);
  }
  if (isMoment(left) || isMoment(right)) {
    const [first, second] = [spelledMoment(left, zone), spelledMoment(right, zone)];
    return first && second && orderMoments(first, second, zone);
  }
  const [first, second] = [spelledBoolean(left), spelledBoolean(right)];
  return first === undefined || second === undefined ? undefined : Number(first) - Number(second);
}

/** Against a date, only the day of a date and time counts. */
function orderMoments(left: Moment, right: Moment, zone: string): number {
  if (left instanceof DateTimeValue && right instanceof DateTimeValue) {
    return left.epochMilliseconds - right.epochMilliseconds;
  }
  return dateOf(left, zone).midnight - dateOf(right, zone).midnight;
}
