import { expect, test } from 'vitest';
import { bindFilter } from '#shared/filters/bind';
import { matcher } from '#shared/filters/match';
import { compileApp, typeNamed } from '#shared/model/app';
import { appFile } from '#shared/model/app-file';
import type { Document } from '#shared/model/document';
import { filterSource, type Narrowing } from './filter-source';

const ODD = '{{USER["name"]}}"OR\\';
const fields = [
  { name: 'title', type: 'text' },
  { name: 'in', type: 'boolean' },
  { name: 'price', type: 'decimal' },
];
const app = compileApp(appFile.parse({ format: 1, types: [{ name: 'part', fields }] }), 1);
const type = typeNamed(app, 'part');
const parts = [
  { id: 'a', status: 'open', fields: { title: 'Steel bolt', in: true, price: '9.50' } },
  { id: 'b', status: 'open', fields: { title: ODD, in: false, price: '10.00' } },
  { id: 'c', status: 'done', fields: { title: 'Bolt' } },
] as unknown as Document[];

test.each<[string, Partial<Narrowing>, string[], string]>([
  ['nothing', {}, [], 'abc'],
  ['a status', { status: 'open' }, [], 'ab'],
  ['every word', { query: 'bolt steel' }, [], 'a'],
  ['words that look like a filter', { query: ODD }, [], 'b'],
  ['a range', { filters: { price: { from: '9.6', to: null } } }, [], 'b'],
  [
    '"no", which an untouched box is too',
    { filters: { in: { from: false, to: false } } },
    [],
    'bc',
  ],
  ['unsent work', { query: 'bolt' }, ['a'], 'c'],
])('the server narrows by %s as the list does', (_, narrowing, except, expected) => {
  const source = filterSource(type, { query: '', filters: {}, ...narrowing }, except);
  const filter = bindFilter(source, type, { types: app.types, now: '', timezone: 'UTC' });
  expect(parts.filter(matcher(filter)).map(({ id }) => id)).toEqual([...expected]);
});
