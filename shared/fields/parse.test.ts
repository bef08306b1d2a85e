import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../model/limits';
import { compileField } from './field';
import { fieldDefinition } from './definition';
import { fieldTypes } from './registry';
import { parseValue } from './parse';

const parsing = { timezone: 'Europe/Amsterdam', limits: DEFAULT_LIMITS, newLineId: () => 'new' };

const PHOTO = { hash: 'a'.repeat(64), name: 'gate.jpg', type: 'image/jpeg', size: 3 };
const NAMESAKE = { ...PHOTO, hash: 'b'.repeat(64) };
const TEXT = { ...PHOTO, type: 'text/plain' };
const UTRECHT = { latitude: 52.09, longitude: -5.12, accuracy: null };
const SPELLINGS = ['52.09,-5.12', ' 52.09°  −5.12° ', '52,09; -5,12', '52,09, -5,12'];

/** For each type: its settings, inputs with their stored form, and inputs that it refuses. */
const cases = {
  text: [{}, [['0E8', '0E8']], [5, 'a\0b', '\ud800']],
  longText: [{}, [['a\nb', 'a\nb']], [['a']]],
  integer: [
    {},
    [
      [-0, 0],
      ['12', 12],
    ],
    [1.5, '1e3', 2 ** 53, true],
  ],
  decimal: [
    {},
    [
      [1.5, '1.50'],
      ['-0', '0.00'],
      ['12345678901234567890.1', '12345678901234567890.10'],
    ],
    ['1.005', '1,5', '1e999', 'NaN', {}],
  ],
  boolean: [{}, [[false, false]], ['true', 1]],
  date: [{}, [['2028-02-29', '2028-02-29']], ['2027-02-29', '03-04-2027', 20270403]],
  datetime: [
    {},
    [
      ['2027-07-01T12:00', '2027-07-01T10:00:00.000Z'],
      ['2027-07-01T12:00:00+01:00', '2027-07-01T11:00:00.000Z'],
    ],
    ['2027-07-01', '2027-02-30T00:00:00Z', 0],
  ],
  choice: [{ options: ['a', { name: 'b', label: 'Bee' }] }, [['b', 'b']], ['Bee', 'c']],
  user: [{}, [['ann', 'ann']], [{ name: 'ann' }]],
  reference: [{ to: 'site' }, [['a-1', 'a-1']], ['a b', 1]],
  photo: [
    {},
    [
      [
        [PHOTO, NAMESAKE, PHOTO],
        [PHOTO, NAMESAKE],
      ],
      [[], null],
    ],
    [PHOTO, [TEXT]],
  ],
  file: [
    {},
    [[[TEXT], [TEXT]]],
    ['a.txt', [{ ...TEXT, hash: '../a' }], [{ ...TEXT, name: 'a\nb' }]],
  ],
  signature: [{}, [[[PHOTO], [PHOTO]]], [[TEXT]]],
  location: [
    {},
    [...SPELLINGS, { latitude: '52.0900000000000034', longitude: -5.12 }].map((it) => [
      it,
      UTRECHT,
    ]),
    ['52,09', '91, 0', '1,2,3', { latitude: 1 }],
  ],
  barcode: [{}, [['0012', '0012']], [12]],
  sequence: [{}, [[7, 7]], ['seven']],
  lines: [
    { fields: [{ name: 'n', type: 'integer' }] },
    [
      [
        [{ n: '1' }, { _id: 'a' }],
        [{ _id: 'new', n: 1 }, { _id: 'a' }],
      ],
      [[], null],
    ],
    [{}, [1], [{ _id: 'a' }, { _id: 'a' }], [{ m: 1 }], Array(5001).fill({})],
  ],
};

test.each(Object.keys(fieldTypes))('a %s field stores one form, and refuses the rest', (type) => {
  const [settings, accepted, refused] = cases[type];
  const field = compileField(fieldDefinition.parse({ name: 'x', type, ...settings }));
  for (const [input, stored] of [...accepted, [null, null], ['', null]]) {
    expect(parseValue(field, input, parsing)).toEqual(stored);
    expect(parseValue(field, stored, parsing)).toEqual(stored);
  }
  for (const input of refused) {
    expect(() => parseValue(field, input, parsing)).toThrow(/^X |no field named "m"/);
  }
});
