import * as z from 'zod';
import { fieldName, label } from '../model/name-schemas';
import { condition, expression, typeName, userGroupName } from '../model/settings';

// Apart from the types' own modules, so that a form opens without a schema library.

export const commonSettings = {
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
  indexed: z.boolean().optional(),
};

function fieldSchema<Name extends string, Shape extends z.ZodRawShape>(
  type: Name,
  settings: Shape,
): z.ZodObject<typeof commonSettings & { type: z.ZodLiteral<Name> } & Shape, z.core.$strict> {
  return z.strictObject({ ...commonSettings, type: z.literal(type), ...settings });
}

function unionOf<Schemas extends Record<string, z.ZodObject>>(
  schemas: Schemas,
): z.ZodType<z.output<Schemas[keyof Schemas]>, z.input<Schemas[keyof Schemas]>> {
  const error = `Expected one of these field types: ${Object.keys(schemas).join(', ')}`;
  return z.discriminatedUnion('type', Object.values(schemas) as [z.ZodObject], { error }) as never;
}

const optionName = z.string().min(1).max(200);

/** A bare text is an option that is its own label. */
const option = z.union([
  optionName.transform((name) => ({ name, label: name })),
  z.strictObject({ name: optionName, label }),
]);

/** The field types that can also be a column of lines. */
export const columnSchemas = {
  text: fieldSchema('text', {}),
  longText: fieldSchema('longText', {}),
  integer: fieldSchema('integer', {}),
  decimal: fieldSchema('decimal', {
    scale: z.int().min(0).max(20).default(2),
    /** Shown beside the number, such as `€` or `m²`. */
    unit: z.string().max(12).optional(),
  }),
  boolean: fieldSchema('boolean', {}),
  date: fieldSchema('date', {}),
  datetime: fieldSchema('datetime', {}),
  choice: fieldSchema('choice', { options: z.array(option).min(1) }),
  user: fieldSchema('user', {
    /** Narrows the picker to one user group. */
    group: userGroupName.optional(),
  }),
  reference: fieldSchema('reference', { to: typeName }),
  photo: fieldSchema('photo', {}),
  file: fieldSchema('file', {}),
  signature: fieldSchema('signature', {}),
  location: fieldSchema('location', {}),
  barcode: fieldSchema('barcode', {}),
};

/** The settings that a field of each type takes. */
export const fieldSchemas = {
  ...columnSchemas,
  lines: fieldSchema('lines', { fields: z.array(unionOf(columnSchemas)).min(1) }),
  sequence: fieldSchema('sequence', {
    start: z.int().positive().default(1),
    /** Shown before the number. It is not part of the value. */
    prefix: z.string().max(12).optional(),
  }),
};

export const fieldDefinition = unionOf(fieldSchemas);

export type FieldDefinition = z.output<typeof fieldDefinition>;

export type TypeName = FieldDefinition['type'];

export type DefinitionOf<Name extends TypeName> = Extract<FieldDefinition, { type: Name }>;
