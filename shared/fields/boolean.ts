import { BadValue, type FieldType } from './field-type';

export const boolean: FieldType = {
  label: 'Yes or no',
  parse(input) {
    if (typeof input !== 'boolean') throw new BadValue('must be true or false');
    return input;
  },
};
