import type { FieldType } from './field-type';
import { parseText } from './text';

export const user: FieldType<'user'> = {
  label: 'User',
  parse: parseText,
};
