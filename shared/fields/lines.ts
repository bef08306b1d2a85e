import * as z from 'zod';
import { id } from '../model/name-schemas';
import { columnTypes, unionOf } from './column-types';
import { BadValue, defineFieldType, fieldSchema } from './field-type';

const rows = z.array(z.looseObject({ _id: id.nullish() }));

/** Checks only the shape of the list: each column is parsed by its own type. */
export const lines = defineFieldType({
  label: 'Lines',
  schema: fieldSchema('lines', { fields: z.array(unionOf(columnTypes)).min(1) }),
  bounds: 'length',
  parse(input) {
    const { data } = rows.safeParse(input);
    if (!data) throw new BadValue('must be a list of lines, each with an optional _id');
    const ids = data.flatMap((line) => line._id ?? []);
    if (new Set(ids).size < ids.length) throw new BadValue('has two lines with the same _id');
    return input;
  },
});
