import type { Json } from '../model/document';
import { BadValue, type FieldType } from './field-type';

export function parseText(input: Json): string {
  if (typeof input !== 'string') throw new BadValue('must be text');
  if (input.includes('\0') || !input.isWellFormed()) {
    throw new BadValue('holds a character that cannot be stored');
  }
  return input;
}

export const text: FieldType = {
  label: 'Text',
  bounds: 'length',
  parse: parseText,
};
