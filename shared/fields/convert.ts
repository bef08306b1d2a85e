import Big from 'big.js';
import { order } from '../expressions/compare';
import { spelledBoolean, spelledMoment, spelledNumber } from '../expressions/convert';
import { dateOf, DateTimeValue, instantOf } from '../expressions/dates';
import { DocumentValue, isEmpty, toJson, toText, type Value } from '../expressions/values';
import type { Json } from '../model/document';
import type { Field } from './field';
import { isCounted, typeOfField } from './registry';
import { parseValue, type Parsing } from './parse';

/** Stores the result of an expression. Unlike typed input, a number is rounded to fit. */
export function fromValue(field: Field, value: Value, parsing: Parsing): Json {
  if (isEmpty(value)) return null;
  if (field.kind === 'datetime' && value instanceof DateTimeValue) return value.toString();
  return parseValue(field, fitted(field, value, parsing.timezone) ?? toJson(value), parsing);
}

function fitted(field: Field, value: Value, zone: string): Json | undefined {
  switch (field.kind) {
    case 'text':
      return value instanceof DocumentValue ? value.document.id : toText(value);
    case 'boolean':
      return spelledBoolean(value);
    case 'integer':
    case 'decimal': {
      const scale = field.type === 'decimal' ? field.scale : 0;
      return spelledNumber(value)?.round(scale, Big.roundHalfUp).toFixed();
    }
    case 'date': {
      const moment = spelledMoment(value, zone);
      return moment && dateOf(moment, zone).toString();
    }
    case 'datetime': {
      const moment = spelledMoment(value, zone);
      return moment && new Date(instantOf(moment, zone)).toISOString();
    }
    default:
      return undefined;
  }
}

/** Below zero if a stored value is under a field's `min` or `max`, above zero if it is over. */
export function compareToBound(field: Field, stored: Json, bound: Value, zone: string): number {
  return order(measure(field, stored, zone), bound, zone);
}

function measure(field: Field, stored: Json, zone: string): Value {
  if (isCounted(field)) return new Big(Array.isArray(stored) ? stored.length : 0);
  const text = String(stored);
  if (typeOfField(field).bounds === 'length') return new Big(Array.from(text).length);
  return spelledMoment(text, zone) ?? new Big(text);
}
