import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileApp, typeNamed } from '#shared/model/app';
import { appFile } from '#shared/model/app-file';
import inspections from '../../../examples/inspections.json';
import { matching } from '../../ui/matching';
import { testsOf } from './filters';
import { inOrder } from './order';
import { Search } from './search';

const app = compileApp(appFile.parse(inspections), 1);
const type = typeNamed(app, 'inspection');
const sites = new Map([
  ['a', { type: 'site', fields: { name: 'Zürich' } }],
  ['b', { type: 'site', fields: { name: 'aberdeen' } }],
]);
const directory = { app, people: new Map(), document: (id) => sites.get(id) };
const documents = [
  { id: '1', fields: { site: 'a', priority: 'urgent', total: '100.00', notes: 'Loose gate' } },
  { id: '2', fields: { site: 'b', priority: 'low', total: '9.50', unsafe: true } },
  { id: '3', fields: { number: 1003, defects: [{ _id: 'x', description: 'Gate rusted' }] } },
];
const ids = (found) => found.map(({ id }) => id).join('');

test.each([
  ['GATE', '13'],
  ['zurich gate', '1'],
  ['ins-1003', '3'],
  ['aberdeen gate', ''],
])(
  'a search for "%s" needs every word, in the document or in what it refers to',
  (query, found) => {
    expect(ids(Search.of(type).find(directory, documents, query))).toBe(found);
  },
);

test('a search of thousands finds what reading each one would, and nothing across two', () => {
  const notes = fc.sample(fc.stringMatching(/^[abc ]{0,6}$/), { seed: 5, numRuns: 2_500 });
  const many = notes.map((text, index) => ({ id: `${index},`, fields: { notes: text } }));
  const agrees = (query) => {
    const expected = matching(many, query, ({ fields }) => fields.notes);
    expect(ids(Search.of(type).find(directory, many, query))).toBe(ids(expected));
  };
  fc.assert(fc.property(fc.stringMatching(/^[abc ]{1,5}$/), agrees), { seed: 5, numRuns: 100 });
});

test('a search follows a site that has been renamed', () => {
  const renamed = { ...directory, document: () => ({ type: 'site', fields: { name: 'Bern' } }) };
  Search.of(type).find(directory, documents, 'bern');
  expect(ids(Search.of(type).find(renamed, documents, 'bern'))).toBe('12');
});

test.each(['site', 'priority', 'total'])(
  '%s sorts as it is shown, with empty values last',
  (by) => {
    expect(ids(inOrder(directory, type, documents, { by, descending: false }))).toBe('213');
    expect(ids(inOrder(directory, type, documents, { by, descending: true }))).toBe('123');
  },
);

test('the first rows of a list are the same whether or not the rest is sorted', () => {
  const notes = fc.array(fc.stringMatching(/^[aAb]{0,3}$/), { size: 'medium' });
  const agrees = (texts, count, descending) => {
    const many = texts.map((text, index) => ({ id: `${index},`, fields: { notes: text } }));
    const all = inOrder(directory, type, many, { by: 'notes', descending });
    const some = inOrder(directory, type, many, { by: 'notes', descending }, count);
    expect(ids(some.slice(0, count))).toBe(ids(all.slice(0, count)));
    expect(some.map(({ id }) => id).sort()).toEqual(many.map(({ id }) => id).sort());
  };
  fc.assert(fc.property(notes, fc.integer({ min: 1, max: 9 }), fc.boolean(), agrees), { seed: 5 });
});

test.each([
  [{ total: { from: '10' } }, '1'],
  [{ total: { to: '9.5' } }, '2'],
  [{ unsafe: { from: false, to: false } }, '13'],
  [{ priority: { from: null, to: null } }, '123'],
])('the filter %j keeps %s', (filters, kept) => {
  const tests = testsOf(type, filters);
  expect(ids(documents.filter((document) => tests.every((it) => it(document))))).toBe(kept);
});
