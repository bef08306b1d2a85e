import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { documentOf, orderType, scope, withVariables } from '#shared/expressions/testing/fixtures';
import { bindFilter } from '#shared/filters/bind';
import {
  ALL,
  and,
  equals,
  type Filter,
  mapOperands,
  not,
  type Operand,
  or,
} from '#shared/filters/filter';
import { matcher } from '#shared/filters/match';
import { parseSort, sortDocuments, SORTED_CHARACTERS } from '#shared/filters/sort';
import type { Document, Json } from '#shared/model/document';
import { writeRecord } from './documents';
import { filterSql, sqliteFilterDialect } from './filter-sql';
import { migrate } from './migrate';
import { openPostgres } from './postgres';
import { indexField } from './indexes';
import { queryPage } from './queries';
import { openSqlite } from './sqlite';
import { startPostgres } from './testing/postgres';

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
  ...['😀', 'a😀', '\uffff', '\ufffd', '10', '9', '[]', 'null', ' ', 'ǰŉﬃ', '\u0301', 'İ', '?'],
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
const textLiterals = quoted([...TEXTS, '', '\ud83d', 'a\u0000b']);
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

const idsOf = (list: Document[]) => list.map(({ id }) => id);
const inOrderOfId = sortDocuments(documents, []);

function openFile() {
  const folder = mkdtempSync(join(tmpdir(), 'docket-'));
  return [openSqlite(join(folder, 'docket.db')), () => rmSync(folder, { recursive: true })];
}

async function openServer() {
  const postgres = await startPostgres();
  return [await openPostgres(postgres.url), postgres.close];
}

describe.each([
  ['SQLite', openFile, 'EXPLAIN QUERY PLAN', 3000],
  ['PostgreSQL', openServer, 'EXPLAIN', 1500],
])('in memory and in %s', (_name, open, explain, numRuns) => {
  let database;

  beforeAll(async () => {
    const [opened, remove] = await open();
    database = opened;
    await migrate(database);
    await database.transaction(async (sql) => {
      for (const [seq, document] of documents.entries()) {
        const record = { document, deleted: false, seq, audience: [], state: Buffer.of() };
        await writeRecord(sql, undefined, record, JSON.stringify(document.fields));
      }
    });
    return () => database.close().then(remove);
  });

  async function select(filter: Filter) {
    const { text, parameters } = filterSql(filter, database.reader.dialect);
    const query = `SELECT id FROM documents d WHERE ${text} ORDER BY id`;
    return idsOf(await database.reader.all(query, ...parameters));
  }

  test('G7: a filter selects the same documents', async () => {
    let selective = 0;
    const agrees = async (text, addGuard, access, variant) => {
      const asked = mapOperands(bind(text), addGuard);
      const filter = [and(asked, access), or(asked, access)][variant] ?? asked;
      const expected = idsOf(inOrderOfId.filter(matcher(JSON.parse(JSON.stringify(filter)))));
      expect(await select(filter)).toEqual(expected);
      if (expected.length > 0 && expected.length < documents.length) selective++;
    };
    await fc.assert(fc.asyncProperty(source, guarding, member, fc.nat(5), agrees), {
      seed,
      numRuns,
    });
    expect(selective).toBeGreaterThan(numRuns / 2);
  });

  test('a sort gives the same order, from one page to the next', async () => {
    const orders = new Set<string>();
    const names = fc.constantFrom(...sortable, ...sortable.map((name) => `-${name}`));
    const agrees = async (list, addGuard) => {
      const sorts = parseSort(list.join(), orderType).map((it) => ({ ...it, by: addGuard(it.by) }));
      const query = { type: orderType.name, filter: ALL, sorts, limit: 100 };
      const first = await queryPage(database.reader, query);
      const second = await queryPage(database.reader, query, first.end);
      const ids = idsOf([...first.documents, ...second.documents]);
      expect(ids).toEqual(idsOf(sortDocuments(documents, sorts)));
      orders.add(ids.join());
    };
    const property = fc.asyncProperty(fc.array(names, { maxLength: 3 }), guarding, agrees);
    await fc.assert(property, { seed, numRuns: 400 });
    expect(orders.size).toBeGreaterThan(150);
  });

  test('long texts sort by the same start', async () => {
    const endings = ['b', 'ac', 'ab'];
    const long = endings.map((ending, index) => ({
      ...documentOf(`long${index}`, { title: '😀'.repeat(SORTED_CHARACTERS - 1) + ending }),
      type: 'long',
    }));
    const query = { type: 'long', filter: ALL, sorts: parseSort('title', orderType), limit: 9 };
    const undone = new Error('Leaves no document behind.');
    const sorting = database.transaction(async (sql) => {
      for (const [seq, document] of long.entries()) {
        const record = { document, deleted: false, seq, audience: [], state: Buffer.of() };
        await writeRecord(sql, undefined, record, JSON.stringify(document.fields));
      }
      expect(idsOf((await queryPage(sql, query)).documents)).toEqual(['long1', 'long2', 'long0']);
      throw undone;
    });
    await expect(sorting).rejects.toBe(undone);
    expect(idsOf(sortDocuments(long, query.sorts))).toEqual(['long1', 'long2', 'long0']);
  });

  test('pages that are read along an index give the same order', async () => {
    const names = ['count', 'total', 'paid', 'due', 'seenAt', 'title'];
    for (const { by } of parseSort(names.join(), orderType)) {
      await database.transaction((sql) => indexField(sql, by));
    }
    const agrees = async (name, descending, addGuard, filter, limit) => {
      const [{ by }] = parseSort(name, orderType);
      const sorts = [{ by: addGuard(by), descending, isIndexed: true }];
      const query = { type: orderType.name, filter, sorts, limit };
      const found = [];
      let page = await queryPage(database.reader, query);
      for (; page.end; page = await queryPage(database.reader, query, page.end)) {
        found.push(...page.documents);
      }
      expect(idsOf(found)).toEqual(idsOf(sortDocuments(documents.filter(matcher(filter)), sorts)));
    };
    const filter = fc.oneof(fc.constant(ALL), guard);
    const parts = [fc.constantFrom(...names), fc.boolean(), guarding, filter];
    const property = fc.asyncProperty(...parts, fc.integer({ min: 2, max: 9 }), agrees);
    await fc.assert(property, { seed, numRuns: 100 });
  });

  test.each(['total', '-total', '-due'])('an index gives the first page by %s', async (source) => {
    const sorts = parseSort(source, orderType).map((it) => ({ ...it, isIndexed: true }));
    const { kind, field } = sorts[0].by;
    await database.transaction((sql) => indexField(sql, sorts[0].by));
    const plans = [];
    async function all(text, ...parameters) {
      plans.push(await database.reader.all(`${explain} ${text}`, ...parameters));
      return database.reader.all(text, ...parameters);
    }
    const query = { type: orderType.name, filter: ALL, sorts, limit: 5 };
    await queryPage({ dialect: database.reader.dialect, all }, query);
    expect(plans).toHaveLength(2);
    expect(JSON.stringify(plans[0])).toContain(`documents by ${kind} ${field}`);
  });

  test.each([
    ['title', 'text', '"a"', '"b"'],
    ['count', 'integer', '1', '2'],
    ['total', 'decimal', '1.5', '2'],
    ['due', 'date', '"2027-04-03"', '"2027-04-04"'],
  ] as const)('an index on %s serves = and IN, also behind a guard', async (field, kind, a, b) => {
    await database.transaction((sql) => indexField(sql, { field, kind }));
    const when: Filter = { op: 'member', member: 'field:x', principals: ['user:ann'] };

    for (const filter of [bind(`${field} = ${a}`), bind(`${field} IN [${a}, ${b}]`)]) {
      for (const variant of [filter, mapOperands(filter, (operand) => ({ ...operand, when }))]) {
        const { text, parameters } = filterSql(variant, database.reader.dialect);
        const query = `${explain} SELECT id FROM documents d WHERE type = ? AND deleted = 0 AND ${text}`;
        const plan = await database.transaction((sql) => sql.all(query, 'order', ...parameters));
        expect(JSON.stringify(plan)).toContain(`documents by ${kind} ${field}`);
      }
      expect(await select(filter)).toEqual(idsOf(inOrderOfId.filter(matcher(filter))));
    }
  });

  test('G12: the longest and deepest filters are within the limits of the database', async () => {
    const numbers = Array.from({ length: 100_000 }, (_, index) => index + 2);
    const chain = numbers.slice(0, 2000).map((number) => `count = ${number}`);
    const expected = await select(bind('count IN [2, 3, 10]'));
    expect(expected).not.toEqual([]);

    const listed = bind('count IN V["numbers"]', withVariables({ numbers }));
    expect(await select(listed)).toEqual(expected);
    expect(await select(bind(chain.join(' OR ')))).toEqual(expected);
    const deep = `${'count = 2 OR count <> 1 AND ('.repeat(63)}count IN [3, 10]${')'.repeat(63)}`;
    expect(await select(bind(deep))).toEqual(expected);
  });
});

test('only a proper field name is written into SQL', () => {
  const filter = equals({ field: "x' OR 1 --", kind: 'text' }, 'a');
  expect(() => filterSql(filter, sqliteFilterDialect)).toThrow('is not a field name');
});
