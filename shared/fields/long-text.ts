import type { FieldType } from './field-type';
import { parseText } from './text';
import { mergeText } from './text-merge';

export const longText: FieldType = {
  label: 'Long text',
  bounds: 'length',
  parse: parseText,
  merge(base, mine, theirs) {
    const merged = mergeText(String(base ?? ''), String(mine ?? ''), String(theirs ?? ''));
    return merged === '' ? null : merged;
  },
};
