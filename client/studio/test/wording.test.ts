import { expect, test } from 'vitest';
import { pairsOf } from './pairs';
import { factsOf } from './wording';

test('what a test would send reads as labels, with no keys or positions', () => {
  const sent = {
    url: 'https://parts.example',
    replyTo: 'office@example.com',
    headers: { accept: 'text/csv', 'x-depot': '7' },
    attachments: [{ name: 'parts.csv', content: 'code' }],
    append: false,
    cc: '',
  };
  expect(pairsOf(factsOf(sent))).toEqual([
    { name: 'Address', text: 'https://parts.example' },
    { name: 'Reply to', text: 'office@example.com' },
    { name: 'Headers', text: 'accept: text/csv\nx-depot: 7' },
    { name: 'Attachments', text: 'parts.csv' },
    { name: 'Append', text: 'No' },
  ]);
});
