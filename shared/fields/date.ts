import type { Json } from '../model/document';
import { BadValue, type FieldType } from './field-type';

/** What a form holds for a date that its browser cannot read, and will not hand over. */
export const UNFINISHED = 'unfinished';

export function refuseUnfinished(input: Json): void {
  if (input === UNFINISHED) throw new BadValue('is incomplete, or does not exist');
}

/** `Date` reads 31 February as a day in March, so a true date is one that comes back the same. */
function isCalendarDate(input: Json): boolean {
  const isSpelled = typeof input === 'string' && /^\d{4}-\d\d-\d\d$/.test(input);
  return isSpelled && new Date(input).toJSON()?.startsWith(input) === true;
}

export const date: FieldType = {
  label: 'Date',
  bounds: 'value',
  parse(input) {
    refuseUnfinished(input);
    if (!isCalendarDate(input)) {
      throw new BadValue('must be a date that exists, written as 2027-04-03');
    }
    return input;
  },
};
