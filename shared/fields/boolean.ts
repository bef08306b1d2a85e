import { BadValue, defineFieldType, fieldSchema } from './field-type';

export const boolean = defineFieldType({
  label: 'Yes or no',
  schema: fieldSchema('boolean', {}),
  parse(input) {
    if (typeof input !== 'boolean') throw new BadValue('must be true or false');
    return input;
  },
});
