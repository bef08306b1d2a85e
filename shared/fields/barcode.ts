import { defineFieldType, fieldSchema } from './field-type';
import { parseText } from './text';

export const barcode = defineFieldType({
  label: 'Barcode',
  schema: fieldSchema('barcode', {}),
  bounds: 'length',
  parse: parseText,
});
