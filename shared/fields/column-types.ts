import * as z from 'zod';
import { barcode } from './barcode';
import { boolean } from './boolean';
import { choice } from './choice';
import { date } from './date';
import { datetime } from './datetime';
import { decimal } from './decimal';
import { file, photo, signature } from './files';
import { integer } from './integer';
import { location } from './location';
import { longText } from './long-text';
import { reference } from './reference';
import { text } from './text';
import { user } from './user';

/** The field types that can also be a column of lines. A new type is added here. */
export const columnTypes = {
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
};

type SchemaOf<Types> = Types[keyof Types] extends { schema: infer Schema } ? Schema : never;

export function unionOf<Types extends Record<string, { schema: z.ZodObject }>>(
  types: Types,
): z.ZodType<z.output<SchemaOf<Types>>, z.input<SchemaOf<Types>>> {
  const schemas = Object.values(types).map((type) => type.schema) as [z.ZodObject];
  const error = `Expected one of these field types: ${Object.keys(types).join(', ')}`;
  return z.discriminatedUnion('type', schemas, { error }) as never;
}
