import { expect, test } from 'vitest';
import { wordsFor } from './words';

test.each([
  ['nl', 'Ja'],
  ['nl-BE', 'Ja'],
  ['pl', 'Yes'],
])('a report in %s says %s', (locale, yes) => {
  expect(wordsFor(locale).yes).toBe(yes);
});
