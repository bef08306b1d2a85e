import { expect, test } from 'vitest';
import { objectOf, pairsOf } from './pairs';

test('typed values keep their kind, and dotted names nest', () => {
  const typed = {
    'order.total': '12.5',
    'order.code': '007',
    paid: 'true',
    zip: '"90210"',
    no: '',
  };
  const pairs = Object.entries(typed).map(([name, text]) => ({ name, text }));
  expect(objectOf(pairs)).toEqual({
    order: { total: 12.5, code: '007' },
    paid: true,
    zip: '90210',
  });
});

test('nested values are read out by their dotted names', () => {
  expect(pairsOf({ to: ['ann', 'bob'], cc: null, body: { total: 3 } })).toEqual([
    { name: 'to', text: 'ann, bob' },
    { name: 'body.total', text: '3' },
  ]);
});
