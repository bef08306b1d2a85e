import * as z from 'zod';
import { BadValue, defineFieldType, fieldSchema } from './field-type';

const calendarDate = z.iso.date();

export const date = defineFieldType({
  label: 'Date',
  schema: fieldSchema('date', {}),
  bounds: 'value',
  parse(input) {
    if (!calendarDate.safeParse(input).success) {
      throw new BadValue('must be a date that exists, written as 2027-04-03');
    }
    return input;
  },
});
