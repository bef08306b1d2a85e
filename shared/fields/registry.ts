import { barcode } from './barcode';
import { boolean } from './boolean';
import { choice } from './choice';
import { date } from './date';
import { datetime } from './datetime';
import { decimal } from './decimal';
import type { FieldDefinition, TypeName } from './definition';
import type { FieldType } from './field-type';
import { file, photo, signature } from './files';
import { integer } from './integer';
import { lines } from './lines';
import { location } from './location';
import { longText } from './long-text';
import { reference } from './reference';
import { sequence } from './sequence';
import { text } from './text';
import { user } from './user';

/** A new type is added here, and its settings in `definition.ts`. */
export const fieldTypes: Record<TypeName, FieldType> = {
  text,
  longText,
  integer,
  decimal,
  boolean,
  date,
  datetime,
  choice,
  user,
  reference,
  photo,
  file,
  signature,
  location,
  barcode,
  lines,
  sequence,
};

export function typeOfField(field: FieldDefinition): FieldType {
  return fieldTypes[field.type];
}

/** True of the fields whose `min` and `max` count what is in a list. */
export function isCounted(field: FieldDefinition): boolean {
  return field.type === 'lines' || typeOfField(field).bounds === 'files';
}
