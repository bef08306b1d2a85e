import type { DefinitionOf } from './definition';
import { BadValue, type FieldType } from './field-type';

export const choice: FieldType<DefinitionOf<'choice'>> = {
  label: 'Choice',
  parse(input, { options }) {
    if (options.some(({ name }) => name === input)) return input;
    throw new BadValue(`must be one of: ${options.map(({ name }) => name).join(', ')}`);
  },
};
