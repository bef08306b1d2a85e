import * as z from 'zod';
import { ID } from './names';

// Names become keys of plain objects, where `constructor` would seem to be present always.
const isFree = (name: string): boolean => !(name in Object.prototype);

export const name = z
  .string()
  .max(64)
  .regex(/^[A-Za-z][\w-]*$/, 'A name starts with a letter and holds only letters, digits, _ and -')
  .refine(isFree, 'This name is reserved');

/** Stricter than other names, because filters spell fields without quotes. */
export const fieldName = z
  .string()
  .max(64)
  .regex(/^[A-Za-z]\w*$/, 'A field name starts with a letter and holds only letters, digits and _')
  .refine((text) => isFree(text) && text !== 'status', 'This name is reserved');

export const label = z.string().trim().min(1).max(200);

export const id = z.string().regex(ID, 'An id is up to 64 letters, digits, _ and -');

function isTimezone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    return true;
  } catch {
    return false;
  }
}

export const timezone = z
  .string()
  .refine(isTimezone, 'Expected a time zone, such as Europe/Amsterdam');
