import { isId } from '../model/names';
import { BadValue, type FieldType } from './field-type';

export const reference: FieldType = {
  label: 'Reference',
  parse(input) {
    if (!isId(input)) throw new BadValue('must be the id of a document');
    return input;
  },
};
