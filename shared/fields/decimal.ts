import Big from 'big.js';
import type { DefinitionOf } from './definition';
import { BadValue, type FieldType } from './field-type';

const NUMBER = /^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?$/i;
const MAX_WHOLE_DIGITS = 30;

export const decimal: FieldType<DefinitionOf<'decimal'>> = {
  label: 'Decimal number',
  bounds: 'value',
  parse(input, { scale }) {
    const isScalar = typeof input === 'string' || typeof input === 'number';
    const digits = isScalar ? String(input).trim().replace(/^\+/, '') : '';
    if (!NUMBER.test(digits)) throw new BadValue('must be a number, such as 1234.5');
    const number = new Big(digits);
    if (number.e >= MAX_WHOLE_DIGITS) {
      throw new BadValue(`may have at most ${MAX_WHOLE_DIGITS} digits before the point`);
    }
    if (!number.round(scale).eq(number)) {
      throw new BadValue(`may have at most ${scale} digits after the point`);
    }
    return number.toFixed(scale);
  },
};
