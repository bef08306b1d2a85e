import { id } from '../model/name-schemas';
import { typeName } from '../model/settings';
import { BadValue, defineFieldType, fieldSchema } from './field-type';

export const reference = defineFieldType({
  label: 'Reference',
  schema: fieldSchema('reference', { to: typeName }),
  parse(input) {
    if (!id.safeParse(input).success) throw new BadValue('must be the id of a document');
    return input;
  },
});
