import * as z from 'zod';
import { defineFieldType, fieldSchema } from './field-type';
import { parseText } from './text';

export const user = defineFieldType({
  label: 'User',
  schema: fieldSchema('user', {
    /** Narrows the picker to one user group. */
    group: z.string().optional(),
  }),
  parse: parseText,
});
