import { defineFieldType, fieldSchema } from './field-type';
import { parseText } from './text';
import { mergeText } from './text-merge';

export const longText = defineFieldType({
  label: 'Long text',
  schema: fieldSchema('longText', {}),
  bounds: 'length',
  parse: parseText,
  merge(base, mine, theirs) {
    const merged = mergeText(String(base ?? ''), String(mine ?? ''), String(theirs ?? ''));
    return merged === '' ? null : merged;
  },
});
