import { expect, test } from 'vitest';
import { compileApp, typeNamed } from '#shared/model/app';
import { appFile } from '#shared/model/app-file';
import { formatFields, formatValue, titleOf } from './format';
import { Search } from './list/search';

const fields = [
  { name: 'count', type: 'integer' },
  { name: 'amount', type: 'decimal', scale: 2, unit: 'kg' },
];
const types = [{ name: 'load', title: ['count'], fields }];
const app = compileApp(appFile.parse({ format: 1, types }), 1);
const type = typeNamed(app, 'load');
const directory = { app, people: new Map(), document: () => undefined };

test.each([
  ['count', 2030, '2030'],
  ['count', -12345, '-12,345'],
  ['count', 'about 12345', 'about 12345'],
  ['amount', '999.99', '999.99\u00a0kg'],
  ['amount', '1250.00', '1,250.00\u00a0kg'],
  ['amount', '0.123456', '0.123456\u00a0kg'],
  ['amount', '12345678901234567890.10', '12,345,678,901,234,567,890.10\u00a0kg'],
])('the %s %s is shown as %s', (name, value, shown) => {
  expect(formatValue(directory, type.fields.get(name), value)).toBe(shown);
});

test('a long number names a document, and finds it, by its bare digits', () => {
  const load = { id: 'a', type: 'load', fields: { count: 123456 } };
  expect(titleOf(directory, load)).toBe('123456');
  expect(Search.of(type).find(directory, [load], '123456')).toEqual([load]);
});

test('text that runs from right to left is kept apart from the next value', () => {
  const load = { id: 'a', type: 'load', fields: { count: 'محمد', amount: '2.00' } };
  const shown = formatFields(directory, [...type.fields.values()], load);
  expect(shown).toBe('\u2068محمد\u2069 · 2.00\u00a0kg');
});
