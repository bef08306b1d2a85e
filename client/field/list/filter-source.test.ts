import { expect, test } from 'vitest';
import { bindFilter } from '#shared/filters/bind';
import { and } from '#shared/filters/filter';
import { matcher } from '#shared/filters/match';
import { searchOf } from '#shared/filters/search';
import { compileApp, typeNamed } from '#shared/model/app';
import { appFile } from '#shared/model/app-file';
import type { Document } from '#shared/model/document';
import { askedOfServer, type Narrowing } from './filter-source';

const ODD = '{{USER["name"]}}"OR\\';
const fields = [
  { name: 'title', type: 'text' },
  { name: 'in', type: 'boolean' },
  { name: 'price', type: 'decimal' },
  { name: 'number', type: 'sequence', prefix: 'P-' },
  { name: 'size', type: 'choice', options: [{ name: 'xl', label: 'Very large' }] },
];
const app = compileApp(appFile.parse({ format: 1, types: [{ name: 'part', fields }] }), 1);
const type = typeNamed(app, 'part');
const parts = [
  { id: 'a', status: 'open', fields: { title: 'Steel bolt', in: true, price: '9.50' } },
  { id: 'b', status: 'open', fields: { title: ODD, in: false, price: '10.00' } },
  { id: 'c', status: 'done', fields: { title: 'Bolt', number: 8, size: 'xl' } },
] as unknown as Document[];

test.each<[string, Partial<Narrowing>, string[], string]>([
  ['nothing', {}, [], 'abc'],
  ['a status', { status: 'open' }, [], 'ab'],
  ['every word', { query: 'bolt steel' }, [], 'a'],
  ['words that look like a filter', { query: ODD }, [], 'b'],
  ['a running number', { query: 'p-8 p- 8' }, [], 'c'],
  ['an option’s label', { query: 'LARGE' }, [], 'c'],
  ['a range', { filters: { price: { from: '9.6', to: null } } }, [], 'b'],
  [
    '"no", which an untouched box is too',
    { filters: { in: { from: false, to: false } } },
    [],
    'bc',
  ],
  ['unsent work', { query: 'bolt' }, ['a'], 'c'],
])('the server narrows by %s as the list does', (_, narrowing, except, expected) => {
  const asked = askedOfServer(type, { query: '', filters: {}, ...narrowing }, except);
  const scope = { types: app.types, now: '', timezone: 'UTC' };
  const filter = and(bindFilter(asked.filter, type, scope), searchOf(type, asked.search));
  expect(parts.filter(matcher(filter)).map(({ id }) => id)).toEqual([...expected]);
});
