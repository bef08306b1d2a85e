import { expect, test } from 'vitest';
import { withDecimalPoint } from './typed';

test.each([
  ['1,5', 'en', '1.5'],
  ['-0,125', 'en', '-0.125'],
  ['1.5', 'nl', '1.5'],
  ['1,500', 'nl', '1.500'],
  ['1,500', 'en', '1,500'],
  ['1.500', 'nl', '1,500'],
  ['1.234,50', 'nl', '1,234.50'],
])('%s typed in %s is passed on as %s', (typed, locale, expected) => {
  expect(withDecimalPoint(typed, locale === 'nl')).toBe(expected);
});
