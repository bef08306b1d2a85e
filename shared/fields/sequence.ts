import type { FieldType } from './field-type';
import { parseInteger } from './integer';

/** A running number without gaps. Only the server gives one out. */
export const sequence: FieldType = {
  label: 'Running number',
  parse: parseInteger,
};
