import { expect, test } from 'vitest';
import {
  context,
  documentOf,
  orderType,
  scope,
  withVariables,
} from '../expressions/testing/fixtures';
import { bindFilter } from './bind';
import { checkFilter } from './check';
import { ALL, and, equals, mapOperands, NONE, oneOf, or } from './filter';
import { matcher } from './match';

// In Amsterdam, a and b were seen on either side of the midnight that starts 4 April.
const documents = [
  documentOf('a', {
    ...{ title: 'Pump', count: 2, total: '1.5', margin: '1.50', paid: true, in: 'x' },
    ...{ due: '2027-03-27', seenAt: '2027-04-03T21:59:59.999Z', items: [] },
  }),
  documentOf('b', {
    ...{ title: 'Straße 100%', count: 3, total: '100.00', paid: false, user: 'ann' },
    ...{ due: '2027-04-03', seenAt: '2027-04-03T22:00:00.000Z', items: [{ _id: 'l' }] },
  }),
  documentOf('c', { title: null }, { status: 'done', createdBy: 'bob' }),
];

const bind = (source: string, within = scope) => bindFilter(source, orderType, within);
const title = { field: 'title', kind: 'text' } as const;

test.each([
  [' ', 'abc'],
  ['total > 20', 'b'],
  ['20 > total', 'a'],
  ['total = margin', 'ac'],
  ['count > total', 'a'],
  ['total = {{F["total"]}}', 'a'],
  ['total <> 100', 'ac'],
  ['not total < 20', 'bc'],
  ['total = NULL', 'c'],
  ['title = ""', 'c'],
  ['title = {{F["note"]}}', ''],
  ['title = "{{F["note"]}}"', ''],
  ['title <> {{F["note"]}}', 'abc'],
  ['title IN [F["note"], F["title"]]', 'a'],
  ['title = F["note"] OR ISBLANK(title) AND ISBLANK(F["note"])', 'c'],
  ['title = "{{F["title"]}}" OR title = "{{F["title"]}}s"', 'a'],
  [`title = 'Straße {{F["count"] * 25}}%'`, 'b'],
  ['title = "pump"', ''],
  ['count < 2.5', 'a'],
  ['count >= 2.5', 'b'],
  ['count = 2.5', ''],
  ['count <> 2.5', 'abc'],
  ['count < 1e30', 'ab'],
  ['count IN ["3", 2.5, NULL]', 'bc'],
  ['_id NOT IN ("a", "c")', 'b'],
  ['2 IN [count, total, 7]', 'a'],
  ['paid', 'a'],
  ['NOT paid', 'bc'],
  ['paid = FALSE', 'b'],
  ['due >= TODAY() - 7 AND due < NOW()', 'a'],
  ['seenAt = TODAY()', 'a'],
  ['seenAt <> TODAY()', 'bc'],
  ['seenAt <= "2027-04-03"', 'a'],
  ['seenAt > "2027-04-03"', 'b'],
  ['seenAt >= "2027-04-04 00:00"', 'b'],
  ['seenAt <= "9999-12-31"', 'ab'],
  ['status = "done" OR user = USER["name"]', 'bc'],
  ['createdBy = "bob" AND _createdAt < NOW()', 'c'],
  ['`in` = "x"', 'a'],
  ['CONTAINS(title, "STRASSE") AND contains(title, "%")', 'b'],
  ['STARTSWITH(title, "pU")', 'a'],
  ['CONTAINS(title, F["note"])', ''],
  ['ISBLANK(items)', 'ac'],
  ['F["spare"] = NULL OR count > 1 / 0', 'abc'],
])('%s selects "%s"', (source, ids) => {
  const selected = documents.filter(matcher(bind(source)));
  expect(selected.map(({ id }) => id).join('')).toBe(ids);
  expect(checkFilter(source, orderType, context).problems).toEqual([]);
});

test.each(['title = {{V["text"]}}', 'title = "{{V["text"]}}"'])('%s binds a value', (source) => {
  const text = '" OR TRUE OR title = "{{SECRET["key"]}}';
  expect(bind(source, withVariables({ text }))).toEqual(equals(title, text));
});

test('a backslash keeps braces as text', () => {
  expect(bind('title = "\\{{x}}"')).toEqual(equals(title, '{{x}}'));
});

test.each([
  ['totl > 1', 'Did you mean "total"?'],
  ['status = approved', 'put it in quotes'],
  ['total * 2 > 1', 'computed field'],
  ['YEAR(due) = 2027', 'computed field'],
  ['total', 'Compare "total" with something'],
  ['total = "many"', 'a number'],
  ['due = 5', 'a date'],
  ['due < seenAt', 'different kinds'],
  ['title = USER["groups"]', /use IN/i],
  ['CONTAINS(count, "1")', 'takes a text field'],
  ['place = "here"', 'whether "place" is empty'],
  [Array(2001).fill('paid').join(' OR '), '2,000 comparisons'],
])('binding and checking both refuse filter %#', (source, message) => {
  expect(() => bind(source)).toThrow(message);
  expect(checkFilter(source, orderType, context).problems[0]?.message).toMatch(message);
});

test('a check tells the fields compared from the fields read', () => {
  const checked = checkFilter(
    'site = {{F["title"]}} AND createdAt < updatedAt',
    orderType,
    context,
  );
  expect(checked.fields).toEqual(['site', '_createdAt', '_updatedAt']);
  expect(checked.reads).toEqual([{ path: 'title', through: [] }]);
});

test('G6: a guarded operand is empty where its guard fails', () => {
  const when = equals({ field: '_id', kind: 'text' }, 'a');
  const count = (source: string) =>
    documents.filter(matcher(mapOperands(bind(source), (it) => ({ ...it, when })))).length;
  expect(['total > 0', 'total = 100', 'total <> 100', 'total = NULL'].map(count)).toEqual([
    1, 0, 3, 2,
  ]);
});

test('and, or and oneOf simplify', () => {
  const [a, b] = [equals(title, 'a'), equals(title, 'b')];
  expect([and(), and(ALL, a), and(a, NONE), or(a, ALL)]).toEqual([ALL, a, NONE, ALL]);
  expect(or(or(a, b), NONE, a)).toEqual({ op: 'or', filters: [a, b, a] });
  expect([oneOf(title, []), oneOf(title, ['a', 'a'])]).toEqual([NONE, a]);
});
