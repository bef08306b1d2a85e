import { isRecord, type Json, type Values } from '../model/document';
import { isId } from '../model/names';
import { BadValue, type FieldType } from './field-type';

function isRow(row: Json): row is Values {
  return isRecord(row) && (row._id === undefined || row._id === null || isId(row._id));
}

/** Checks only the shape of the list: each column is parsed by its own type. */
export const lines: FieldType = {
  label: 'Lines',
  bounds: 'length',
  parse(input) {
    if (!Array.isArray(input) || !input.every(isRow)) {
      throw new BadValue('must be a list of lines, each with an optional _id');
    }
    const ids = input.flatMap((line) => line._id ?? []);
    if (new Set(ids).size < ids.length) throw new BadValue('has two lines with the same _id');
    return input;
  },
};
