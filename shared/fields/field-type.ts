import * as z from 'zod';
import type { Json } from '../model/document';
import { fieldName, label } from '../model/name-schemas';
import { condition, expression } from '../model/settings';

const commonSettings = {
  name: fieldName,
  label: label.optional(),
  help: z.string().optional(),
  required: condition.optional(),
  default: expression.optional(),
  computed: expression.optional(),
  min: expression.optional(),
  max: expression.optional(),
  shownWhen: condition.optional(),
  unique: z.boolean().optional(),
};

export function fieldSchema<Name extends string, Shape extends z.ZodRawShape>(
  type: Name,
  settings: Shape,
): z.ZodObject<typeof commonSettings & { type: z.ZodLiteral<Name> } & Shape, z.core.$strict> {
  return z.strictObject({ ...commonSettings, type: z.literal(type), ...settings });
}

/** Says what a value should have been. It never quotes the value, which may be a hidden one. */
export class BadValue extends Error {}

export interface FieldType<Schema extends z.ZodType = z.ZodType> {
  readonly label: string;
  readonly schema: Schema;
  /** What `min` and `max` bound. A type without this takes neither. */
  readonly bounds?: 'value' | 'length' | 'files';
  /** Turns a value that is not null into its one stored form, or throws `BadValue`. */
  parse(input: Json, field: z.output<Schema>, timezone: string): Json;
  /** Joins two different edits of one value. Undefined means that they clash. */
  merge?(base: Json, mine: Json, theirs: Json): Json | undefined;
}

export function defineFieldType<Schema extends z.ZodType>(
  type: FieldType<Schema>,
): FieldType<Schema> {
  return type;
}
