import { describe, expect, test } from 'vitest';
import { readCatalog } from '../../languages/tools/catalog';
import { plural } from './language';
import { negotiate } from './languages';
import { Phrasebook } from './phrasebook';

test.each([
  [undefined, ['nl-BE', 'en'], 'nl', 'nl-BE'],
  [undefined, ['de-DE'], 'en', 'de-DE'],
  ['nl', ['en-US'], 'nl', 'nl'],
  ['en', ['nl-NL', 'en-GB'], 'en', 'en-GB'],
  ['gone', ['nl'], 'nl', 'nl'],
])(
  'with %s chosen in a browser set to %j, the language is %s',
  (chosen, wished, language, locale) => {
    expect(negotiate(chosen, wished)).toEqual({ language, locale });
  },
);

test('a count picks its form', () => {
  const counted = [0, 1, 2].map((count) => plural(count, '# line', '# lines'));
  expect(counted).toEqual(['0 lines', '1 line', '2 lines']);
});

describe('the Dutch phrasebook', () => {
  const pairs = [...readCatalog('languages/nl/sentences.po')].map(([key, [form]]) => [key, form]);
  const dutch = new Phrasebook(Object.fromEntries(pairs));

  test.each([
    ['Status is required.', 'Status is verplicht.'],
    ['Photos must have at least 2 photos.', 'Photos moet minstens 2 foto’s bevatten.'],
    ['You may not use Report in Draft.', 'Je mag Report niet gebruiken in Draft.'],
    ['There is no field named "a list".', 'Er is geen veld met de naam "a list".'],
    ['This must be a number, but it is a date.', 'Dit moet een getal zijn, maar het is een datum.'],
    [
      'Too many wrong passwords. Try again in 30 seconds.',
      'Te veel verkeerde wachtwoorden. Probeer het opnieuw over 30 seconden.',
    ],
    ['The action was stopped. No idea why.', 'De actie is gestopt. No idea why.'],
    ['The gate has two locks', 'The gate has two locks'],
  ])('%s', (english, expected) => {
    expect(dutch.translate(english)).toBe(expected);
  });

  test('leaves the words of an app alone', () => {
    for (const own of ['Replace the filter.', 'Total must be at most 5 when it is urgent.']) {
      expect(dutch.translateWarily(own)).toBe(own);
    }
    expect(dutch.translateWarily('Submit: done.')).toBe('Submit: klaar.');
  });
});
