import * as z from 'zod';
import { label } from '../model/name-schemas';
import { BadValue, defineFieldType, fieldSchema } from './field-type';

const value = z.string().min(1).max(200);

/** A bare text is an option that is its own label. */
const option = z.union([
  value.transform((name) => ({ name, label: name })),
  z.strictObject({ name: value, label }),
]);

export const choice = defineFieldType({
  label: 'Choice',
  schema: fieldSchema('choice', { options: z.array(option).min(1) }),
  parse(input, { options }) {
    if (options.some(({ name }) => name === input)) return input;
    throw new BadValue(`must be one of: ${options.map(({ name }) => name).join(', ')}`);
  },
});
