import Database from 'better-sqlite3';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { documentOf, orderType, scope, withVariables } from '#shared/expressions/testing/fixtures';
import { bindFilter } from '#shared/filters/bind';
import {
  and,
  equals,
  type Filter,
  mapOperands,
  not,
  type Operand,
  or,
} from '#shared/filters/filter';
import { matcher } from '#shared/filters/match';
import { parseSort, sortDocuments } from '#shared/filters/sort';
import type { Document, Json } from '#shared/model/document';
import { fieldSql, filterSql, sortKeySql, sqliteFilterDialect as dialect } from './filter-sql';
import { registerFunctions } from './sqlite-functions';

const seed = 20270403;

const TEXTS = [
  ...[
    'a',
    'A',
    'ab',
    'b',
    '%',
    '_',
    "o'k",
    '"q"',
    '\\',
    'Straße',
    'STRASSE',
    'é',
    'e\u0301',
    'ΟΔΟΣ',
  ],
  ...[
    '😀',
    'a😀',
    '\uffff',
    '\ufffd',
    '10',
    '9',
    '[]',
    'null',
    ' ',
    'a\u0000b',
    '\u0301',
    'İ',
    '?',
  ],
];
const INTEGERS = [0, 1, -1, 2, 3, 10, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER];
const DECIMALS = [
  ...[
    '0',
    '0.00',
    '1',
    '1.5',
    '1.50',
    '-1.5',
    '-1.55',
    '-0.01',
    '2.5',
    '10.0',
    '9007199254740991.5',
  ],
  ...['123456789012345678901234567890.01', '123456789012345678901234567890.02'],
  ...['-123456789012345678901234567890.01', '0.000000000000000000000000000001'],
];
const DATES = ['0001-01-01', '2027-03-28', '2027-04-03', '2027-04-04', '9999-12-31'];
const INSTANTS = [
  '2027-03-27T23:00:00.000Z',
  '2027-04-03T21:59:59.999Z',
  '2027-04-03T22:00:00.000Z',
];

const oneOrNone = (values: Json[]) => fc.constantFrom(null, ...values);
const quoted = (texts: string[]) => texts.map((text) => JSON.stringify(text));

const fields = fc.record(
  {
    title: oneOrNone(TEXTS),
    note: oneOrNone(TEXTS),
    count: oneOrNone(INTEGERS),
    spare: oneOrNone(INTEGERS),
    total: oneOrNone(DECIMALS),
    margin: oneOrNone(DECIMALS),
    paid: oneOrNone([true, false]),
    due: oneOrNone(DATES),
    start: oneOrNone(DATES),
    seenAt: oneOrNone(INSTANTS),
    place: oneOrNone([{ latitude: 1 }, {}]),
    items: oneOrNone([[], [{ _id: 'l1' }]]),
  },
  { requiredKeys: [] },
);
const memberName = fc.constantFrom('related:site.manager', 'field:"x"', 'constructor');
const principals = fc.subarray(['user:ann', 'user:😀', "group:o'k"]);
const properties = fc.record({
  status: fc.constantFrom('a', 'b', 'ab'),
  createdBy: fc.constantFrom(...TEXTS),
  createdAt: fc.constantFrom(...INSTANTS),
  members: fc.option(fc.dictionary(memberName, principals), { nil: undefined }),
});
const documents = fc
  .sample(fc.tuple(fields, properties), { seed, numRuns: 150 })
  .map(([values, rest], index) =>
    documentOf(`${TEXTS[index % TEXTS.length]}${index}`, values, rest),
  );

function comparisons(names: string[], literals: string[]) {
  const name = fc.constantFrom(...names);
  const value = fc.constantFrom('NULL', ...literals);
  const comparator = fc.constantFrom('=', '<>', '<', '<=', '>', '>=');
  const list = fc.array(value, { maxLength: 4 }).map((values) => `[${values.join(', ')}]`);
  return fc
    .oneof(
      fc.tuple(name, comparator, value),
      fc.tuple(value, comparator, name),
      fc.tuple(name, comparator, name),
      fc.tuple(name, fc.constantFrom('IN', 'NOT IN'), list),
    )
    .map((parts) => parts.join(' '));
}

const textFields = ['title', 'note', 'status', '_id', 'createdBy'];
const textLiterals = quoted([...TEXTS, '', '\ud83d']);
const leaf = fc.oneof(
  comparisons(textFields, textLiterals),
  comparisons(['count', 'spare', 'total', 'margin'], [...INTEGERS.map(String), ...DECIMALS]),
  comparisons(['due', 'start'], ['TODAY()', ...quoted([...DATES, ...INSTANTS])]),
  comparisons(['seenAt', 'createdAt'], ['{{NOW()}}', ...quoted([...DATES, ...INSTANTS])]),
  comparisons(['paid'], ['TRUE', 'FALSE']),
  fc.constantFrom('paid', 'items = NULL', 'place <> NULL', 'ISBLANK(total)'),
  fc
    .tuple(
      fc.constantFrom('CONTAINS', 'STARTSWITH'),
      fc.constantFrom(...textFields),
      fc.constantFrom(...textFields, ...textLiterals),
    )
    .map(([name, text, part]) => `${name}(${text}, ${part})`),
);
const { source } = fc.letrec<{ source: string }>((tie) => ({
  source: fc.oneof(
    { maxDepth: 3 },
    { arbitrary: leaf, weight: 2 },
    tie('source').map((inner) => `NOT (${inner})`),
    fc
      .tuple(tie('source'), fc.constantFrom('AND', 'OR'), tie('source'))
      .map((it) => `(${it.join(' ')})`),
  ),
}));

const bind = (text: string, within = scope) => bindFilter(text, orderType, within);
const member = fc.record({ op: fc.constant('member' as const), member: memberName, principals });
const guard = fc.oneof(
  member,
  member.map(not),
  leaf.map((text) => bind(text)),
);
const sortable = [...textFields, 'count', 'total', 'paid', 'due', 'seenAt', 'createdAt'];
const guarding = fc
  .dictionary(fc.constantFrom('title', 'note', 'count', 'total', 'paid', 'seenAt', 'items'), guard)
  .map((guards) => (operand: Operand) => ({ ...operand, when: guards[operand.field] }));

function openDatabase() {
  const database = new Database(':memory:');
  onTestFinished(() => void database.close());
  registerFunctions(database);
  database.exec(`CREATE TABLE documents (id TEXT PRIMARY KEY, status TEXT, created_by TEXT,
    created_at TEXT, updated_at TEXT, status_at TEXT, fields TEXT, members TEXT)`);
  const insert = database.prepare(`INSERT INTO documents VALUES
    (@id, @status, @createdBy, @createdAt, @updatedAt, @statusAt, @fields, @members)`);
  for (const document of documents) {
    const members = document.members ? JSON.stringify(document.members) : null;
    insert.run({ ...document, fields: JSON.stringify(document.fields), members });
  }
  return database;
}

function select(database: Database.Database, filter: Filter) {
  const { text, parameters } = filterSql(filter, dialect);
  const query = `SELECT id FROM documents d WHERE ${text} ORDER BY rowid`;
  return database.prepare(query).pluck().all(parameters);
}

const idsOf = (list: Document[]) => list.map(({ id }) => id);

test('G7: a filter selects the same documents in memory and in SQLite', () => {
  const database = openDatabase();
  let selective = 0;
  fc.assert(
    fc.property(source, guarding, member, fc.nat(5), (text, addGuard, access, variant) => {
      const asked = mapOperands(bind(text), addGuard);
      const filter = [and(asked, access), or(asked, access)][variant] ?? asked;
      const expected = idsOf(documents.filter(matcher(JSON.parse(JSON.stringify(filter)))));
      expect(select(database, filter)).toEqual(expected);
      if (expected.length > 0 && expected.length < documents.length) selective++;
    }),
    { seed, numRuns: 3000 },
  );
  expect(selective).toBeGreaterThan(1500);
});

test('a sort gives the same order in memory and in SQLite', () => {
  const database = openDatabase();
  const orders = new Set<string>();
  const names = fc.constantFrom(...sortable, ...sortable.map((name) => `-${name}`));
  fc.assert(
    fc.property(fc.array(names, { maxLength: 3 }), guarding, (list, addGuard) => {
      const sorts = parseSort(list.join(), orderType).map((it) => ({ ...it, by: addGuard(it.by) }));
      const keys = sorts.map((sort) => ({ ...sort, ...sortKeySql(sort, dialect) }));
      const terms = keys.map((key) => `${key.text} ${key.descending ? 'DESC' : 'ASC'} NULLS LAST`);
      const query = database.prepare(`SELECT id FROM documents d ORDER BY ${[...terms, 'd.id']}`);
      const ids = query.pluck().all(keys.flatMap((key) => key.parameters));
      expect(ids).toEqual(idsOf(sortDocuments(documents, sorts)));
      orders.add(ids.join());
    }),
    { seed, numRuns: 500 },
  );
  expect(orders.size).toBeGreaterThan(200);
});

test.each([
  ['title', 'text', '"a"', '"b"'],
  ['count', 'integer', '1', '2'],
  ['total', 'decimal', '1.5', '2'],
  ['due', 'date', '"2027-04-03"', '"2027-04-04"'],
] as const)('an index on %s serves = and IN, also behind a guard', (field, kind, one, other) => {
  const database = openDatabase();
  const expression = fieldSql({ field, kind }, dialect);
  database.exec(`CREATE INDEX by_field ON documents (${expression})`);
  const when: Filter = { op: 'member', member: 'field:x', principals: ['user:ann'] };

  for (const filter of [bind(`${field} = ${one}`), bind(`${field} IN [${one}, ${other}]`)]) {
    for (const variant of [filter, mapOperands(filter, (operand) => ({ ...operand, when }))]) {
      const { text, parameters } = filterSql(variant, dialect);
      const plan = database.prepare(`EXPLAIN QUERY PLAN SELECT id FROM documents d WHERE ${text}`);
      expect(JSON.stringify(plan.all(parameters))).toContain('SEARCH d USING INDEX by_field');
    }
    expect(select(database, filter)).toEqual(idsOf(documents.filter(matcher(filter))));
  }
});

test('G12: the longest and deepest filters are within the limits of SQLite', () => {
  const database = openDatabase();
  const numbers = Array.from({ length: 100_000 }, (_, index) => index + 2);
  const chain = numbers.slice(0, 2000).map((number) => `count = ${number}`);
  const expected = select(database, bind('count IN [2, 3, 10]'));
  expect(expected).not.toEqual([]);

  expect(select(database, bind('count IN V["numbers"]', withVariables({ numbers })))).toEqual(
    expected,
  );
  expect(select(database, bind(chain.join(' OR ')))).toEqual(expected);
  const deep = `${'count = 2 OR count <> 1 AND ('.repeat(63)}count IN [3, 10]${')'.repeat(63)}`;
  expect(select(database, bind(deep))).toEqual(expected);
});

test('only a proper field name is written into SQL', () => {
  const filter = equals({ field: "x' OR 1 --", kind: 'text' }, 'a');
  expect(() => filterSql(filter, dialect)).toThrow('is not a field name');
});
