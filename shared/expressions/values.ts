import Big from 'big.js';
import type { Document, Json, Line } from '../model/document';
import { DateTimeValue, DateValue, isMoment } from './dates';
import { ExpressionError } from './errors';
import { type Budget, MAX_NESTING, READ_COST } from './limits';
import { Decimal, printNumber, ZERO } from './numbers';
import { joinTexts } from './text';

export class DocumentValue {
  constructor(readonly document: Document) {}
}

/** A line that remembers where it is from, so that its columns keep their kinds in a loop. */
export class LineValue {
  constructor(
    readonly document: Document,
    readonly field: string,
    readonly line: Line,
  ) {}
}

export type JsonObject = Record<string, Json>;

export type Value =
  | null
  | boolean
  | string
  | Big
  | DateValue
  | DateTimeValue
  | DocumentValue
  | LineValue
  | Value[]
  | JsonObject;

export function isNumber(value: unknown): value is Big {
  return value instanceof Big;
}

export function isEmpty(value: Value): boolean {
  return value === null || value === '' || (Array.isArray(value) && value.length === 0);
}

/** False, zero and empty are false, and so is the text `false`. */
export function isTrue(value: Value): boolean {
  if (isNumber(value)) return !value.eq(ZERO);
  if (typeof value === 'string') return !/^(false)?$/i.test(value);
  return value !== false && !isEmpty(value);
}

/** The value of what a variable may hold: JSON, a value, or a list of either. */
export function toValue(held: unknown, budget: Budget, depth = 0): Value {
  budget.spend(READ_COST + (typeof held === 'string' ? held.length : 0));
  if (typeof held === 'number') return Number.isFinite(held) ? new Decimal(held) : null;
  if (!Array.isArray(held)) return (held ?? null) as Value;
  if (depth >= MAX_NESTING) {
    throw new ExpressionError(`Lists may be nested at most ${MAX_NESTING} levels deep.`);
  }
  return held.map((item) => toValue(item, budget, depth + 1));
}

/** For a field to parse. A number becomes a string, so that no digit is lost. */
export function toJson(value: Value): Json {
  if (isNumber(value)) return value.toFixed();
  if (isMoment(value)) return value.toString();
  if (value instanceof DocumentValue) return value.document.id;
  if (value instanceof LineValue) return value.line;
  return Array.isArray(value) ? value.map(toJson) : value;
}

/** For event info and parameters: numbers stay numbers where JSON holds them exactly. */
export function toPlainJson(value: Value): Json {
  if (isNumber(value)) {
    const number = Number(value.toFixed());
    return Number.isFinite(number) && value.eq(number) ? number : value.toFixed();
  }
  if (value instanceof DocumentValue) return { ...value.document.fields, _id: value.document.id };
  return Array.isArray(value) ? value.map(toPlainJson) : toJson(value);
}

export function toText(value: Value): string {
  if (value === null) return '';
  if (isNumber(value)) return printNumber(value);
  if (Array.isArray(value)) return joinTexts(value.map(toText), ', ');
  const json = toJson(value);
  return typeof json === 'string' ? json : JSON.stringify(json);
}

/** Names the kind of a value for a message. */
export function describe(value: Value): string {
  if (value === null) return 'an empty value';
  if (typeof value === 'string') return 'text';
  if (typeof value === 'boolean') return 'TRUE or FALSE';
  if (isNumber(value)) return 'a number';
  if (value instanceof DateValue) return 'a date';
  if (value instanceof DateTimeValue) return 'a date and time';
  if (value instanceof DocumentValue) return 'a document';
  if (value instanceof LineValue) return 'a line';
  return Array.isArray(value) ? 'a list' : 'a structured value';
}

/** Reads a key without reaching the prototype: `constructor` is a fine name for a field. */
export function own<Held>(record: Readonly<Record<string, Held>>, key: string): Held | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}
