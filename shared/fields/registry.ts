import type * as z from 'zod';
import { columnTypes, unionOf } from './column-types';
import type { FieldType } from './field-type';
import { lines } from './lines';
import { sequence } from './sequence';

export const fieldTypes = { ...columnTypes, lines, sequence };

export const fieldDefinition = unionOf(fieldTypes);
export type FieldDefinition = z.output<typeof fieldDefinition>;

export function typeOfField(field: FieldDefinition): FieldType {
  return fieldTypes[field.type];
}

/** True of the fields whose `min` and `max` count what is in a list. */
export function isCounted(field: FieldDefinition): boolean {
  return field.type === 'lines' || typeOfField(field).bounds === 'files';
}
