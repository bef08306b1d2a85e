import { expect, test } from 'vitest';
import { checkExpression, checkTemplate } from './check';
import type { ValueKind } from './scope';
import { context } from './testing/fixtures';

test.each<[string, ValueKind?]>([
  ['SUM(L["items"][*].F["qty"] * L["items"][*].F["price"])', 'decimal'],
  ['DOC["createdBy"] <> USER["name"] AND "staff" IN USER["groups"]', 'boolean'],
  ['F["due"] - TODAY()', 'integer'],
  ['F["due"] + F["count"]', 'date'],
  ['"2027-04-03" + 1', 'date'],
  ['F["due"] - V["x"] + 1', 'date'],
  ['F["title"]', 'date'],
  ['NOW()', 'date'],
  ['F["total"]', 'text'],
  ['REF["site"]', 'text'],
  ['NULL', 'lines'],
  ['OLD.L["items"]', 'lines'],
  ['IF(F["paid"], 1, NULL)', 'integer'],
  ['VALUE(F["title"]) * 2', 'decimal'],
  ['F["title"] > 5 OR L["items"] = NULL OR REF["site"] = "s1"'],
  ['V["rows"][*].F["anything"]'],
  ['ITEM.F["rate"] + ITEM["rate"] + F["place"]["latitude"]'],
])('%s is fine', (source, expected) => {
  expect(checkExpression(source, context, expected).problems).toEqual([]);
});

test.each<[string, string, string, ValueKind?]>([
  ['1 + F["totl"]', 'Did you mean "total"?', 'F["totl"]'],
  ['SUM(F["price"])', 'write L["items"][*].F["price"]', 'F["price"]'],
  ['= 1 + 2', 'needs no = in front', '='],
  ['L["items"][*].F["prize"]', 'Did you mean "price"?', '.F["prize"]'],
  ['REF["site"].F["title"]', '"site" has no field "title"', '.F["title"]'],
  ['ITEM.F["total"]', '"site" has no field "total"', '.F["total"]'],
  ['REF["title"].F["name"]', 'not a reference', 'REF["title"]'],
  ['L["title"]', 'has no lines', 'L["title"]'],
  ['L["items"].F["qty"]', 'This is a list', '.F["qty"]'],
  ['DOC["state"]', 'Did you mean "status"?', 'DOC["state"]'],
  ['USER["mail"]', 'USER has no "mail"', '["mail"]'],
  ['REF["site"][V["name"]]', 'name in quotes', '[V["name"]]'],
  ['ROUDN(1)', 'Did you mean "ROUND"?', 'ROUDN(1)'],
  ['F["title"] + 1', '& joins texts', 'F["title"]'],
  ['F["due"] * 2', 'must be a number, but it is a date', 'F["due"]'],
  ['F["due"] + F["start"]', 'must be a number', 'F["start"]'],
  ['F["due"] > 5', 'compare a date with a number', 'F["due"] > 5'],
  ['F["due"] > "3 April"', 'must be a date', '"3 April"'],
  ['YEAR(F["total"])', 'must be a date', 'F["total"]'],
  ['USER["groups"] = "staff"', 'Use IN', 'USER["groups"] = "staff"'],
  ['IF(L["items"][*].F["qty"], 1, 2)', 'but it is a list', 'L["items"][*].F["qty"]'],
  ['L["items"][*].F["qty"] * 2', 'but it is a list', 'L["items"][*].F["qty"] * 2', 'integer'],
  ['F["total"]', 'must be TRUE or FALSE', 'F["total"]', 'boolean'],
  ['2027-01-05', 'A fixed date goes in quotes', '2027-01-05', 'date'],
  ['low', 'or "low" for text', 'low'],
  ['USR["name"]', 'Did you mean "USER"?', 'USR'],
  ['1 +', 'ends too soon', '1 +'],
])('%s has the problem "%s"', (source, message, text, expected) => {
  const { problems } = checkExpression(source, context, expected);
  expect(problems.map((it) => [it.message, source.slice(it.from, it.to)])).toEqual([
    [expect.stringContaining(message), text],
  ]);
});

test('G6: every read is known, with the references that lead to it', () => {
  const source = `[F["total"], L["items"][0].F["qty"], DOC["status"], DOC["createdBy"],
    SRL.REF["site"].REF["parent"]["name"], OLD.F["total"], ITEM.F["rate"], V[F["note"]], TODAY()]`;
  const { reads, roots } = checkExpression(source, context);
  expect(reads).toEqual([
    ...['total', 'items.qty', 'status', '_createdBy', 'items.site'].map((path) => ({
      path,
      through: [],
    })),
    { path: 'parent', through: ['items.site'] },
    { path: 'name', through: ['items.site', 'parent'] },
    { path: 'note', through: [] },
  ]);
  expect([...roots]).toEqual(['F', 'L', 'DOC', 'SRL', 'OLD', 'ITEM', 'V', 'CLOCK']);
  expect(checkExpression('COUNT(L["items"])', context).reads).toEqual([
    { path: 'items', through: [] },
  ]);
});

test('a root that is not allowed is a problem, and F without a type is free', () => {
  const event = { types: context.types, roots: new Set(['F'] as const) };
  const { problems } = checkExpression('F["any"] & SECRET["key"] & NOW()', event);
  expect(problems.map(({ message }) => message)).toEqual([
    'SECRET cannot be used here.',
    'NOW() and TODAY() cannot be used here.',
  ]);
});

test('problems in a template point into the template', () => {
  const { problems, reads } = checkTemplate('{{F["title"]}} by {{F["nope"]}}', context);
  expect(problems).toMatchObject([{ from: 20, to: 29 }]);
  expect(reads).toEqual([{ path: 'title', through: [] }]);
});
