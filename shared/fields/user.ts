import type { FieldType } from './field-type';
import { parseText } from './text';

export const user: FieldType = {
  label: 'User',
  parse: parseText,
};
