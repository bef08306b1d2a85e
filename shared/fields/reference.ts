import * as z from 'zod';
import { id } from '../model/names';
import { BadValue, defineFieldType, fieldSchema } from './field-type';

export const reference = defineFieldType({
  label: 'Reference',
  kind: 'text',
  schema: fieldSchema('reference', { to: z.string() }),
  parse(input) {
    if (!id.safeParse(input).success) throw new BadValue('must be the id of a document');
    return input;
  },
});
