import type { Json } from '../model/document';
import { BadValue, type FieldType } from './field-type';

export function parseInteger(input: Json): number {
  const isDigits = typeof input === 'string' && /^\s*[+-]?\d+(\.0*)?\s*$/.test(input);
  const number = isDigits ? Number(input) : input;
  if (typeof number !== 'number' || !Number.isInteger(number)) {
    throw new BadValue('must be a whole number');
  }
  if (!Number.isSafeInteger(number)) throw new BadValue('is too large for a whole number');
  // Adding zero turns -0 into 0.
  return number + 0;
}

export const integer: FieldType = {
  label: 'Whole number',
  bounds: 'value',
  parse: parseInteger,
};
