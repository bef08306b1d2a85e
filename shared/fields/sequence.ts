import * as z from 'zod';
import { defineFieldType, fieldSchema } from './field-type';
import { parseInteger } from './integer';

/** A running number without gaps. Only the server gives one out. */
export const sequence = defineFieldType({
  label: 'Running number',
  schema: fieldSchema('sequence', {
    start: z.int().positive().default(1),
    /** Shown before the number. It is not part of the value. */
    prefix: z.string().max(12).optional(),
  }),
  parse: parseInteger,
});
