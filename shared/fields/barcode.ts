import type { FieldType } from './field-type';
import { parseText } from './text';

export const barcode: FieldType = {
  label: 'Barcode',
  bounds: 'length',
  parse: parseText,
};
