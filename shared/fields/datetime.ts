import { DateTimeValue, parseMoment } from '../expressions/dates';
import { ExpressionError } from '../expressions/errors';
import { refuseUnfinished } from './date';
import { BadValue, type FieldType } from './field-type';

export const datetime: FieldType = {
  label: 'Date and time',
  bounds: 'value',
  parse(input, _field, timezone) {
    refuseUnfinished(input);
    try {
      const moment = typeof input === 'string' ? parseMoment(input, timezone) : undefined;
      if (moment instanceof DateTimeValue) return moment.toString();
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
    }
    throw new BadValue('must be a date and time, written as 2027-04-03T08:30:00Z');
  },
};
