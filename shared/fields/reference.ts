import * as z from 'zod';
import { id } from '../model/name-schemas';
import { BadValue, defineFieldType, fieldSchema } from './field-type';

export const reference = defineFieldType({
  label: 'Reference',
  schema: fieldSchema('reference', { to: z.string() }),
  parse(input) {
    if (!id.safeParse(input).success) throw new BadValue('must be the id of a document');
    return input;
  },
});
