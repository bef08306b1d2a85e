import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Decimal } from '../expressions/numbers';
import { documentOf, orderType } from '../expressions/testing/fixtures';
import { compareKeys } from '../expressions/text';
import { decimalKey } from './keys';
import { parseSort, sortDocuments } from './sort';

const documents = [
  documentOf('d', { title: 'Zinc', total: '9.5' }),
  documentOf('c', { title: 'école', total: '10.00' }),
  documentOf('b', { total: '10' }),
  documentOf('a', { title: 'ZINC' }),
  documentOf('e', { title: 'end', total: '-1' }),
];

test.each([
  ['', 'abcde'],
  ['title', 'ceadb'],
  ['-title', 'adecb'],
  ['total', 'edbca'],
  ['total DESC, title asc', 'cbdea'],
  ['-_id', 'edcba'],
])('sorting by "%s" gives %s', (source, ids) => {
  const sorted = sortDocuments(documents, parseSort(source, orderType));
  expect(sorted.map(({ id }) => id).join('')).toBe(ids);
});

test.each([
  ['titel', 'Did you mean "title"?'],
  ['items', 'has no order'],
  ['title total', 'Write a sort as'],
  ['title,'.repeat(17), 'at most 16'],
])('the sort "%s" is refused', (source, message) => {
  expect(() => parseSort(source, orderType)).toThrow(message);
});

test('decimal keys are ordered as their numbers are', () => {
  const decimal = fc.stringMatching(/^-?[019]{1,3}(\.[019]{1,30})?$/);
  fc.assert(
    fc.property(decimal, decimal, (left, right) => {
      const order = compareKeys(decimalKey(left) ?? '', decimalKey(right) ?? '');
      expect(order).toBe(new Decimal(left).cmp(right));
    }),
    { seed: 7, numRuns: 3000 },
  );
});
