import type { ValueKind } from '#shared/expressions/scope';
import { foldCase, wellFormed } from '#shared/expressions/text';
import type { Comparison, Filter, Operand, Sort } from '#shared/filters/filter';
import { comparedKind, type Key, keyOf } from '#shared/filters/keys';
import { isStructured } from '#shared/filters/operands';
import { isAlphabetical, SORTED_CHARACTERS } from '#shared/filters/sort';

/** SQL over the documents table under the alias `d`, with a parameter for each `?`. */
export interface Sql {
  text: string;
  parameters: (string | number | null)[];
}

/** What differs between databases. Text must compare by code point. */
export interface FilterDialect {
  /** A field of the JSON in `column`: NULL, a number for an integer or boolean, or else text. */
  field(column: string, name: string, kind: ValueKind): string;
  /** As much of a text as an index can hold, and no less than `INDEXED_CHARACTERS`. */
  indexed(text: string): string;
  /** These three compute what their namesakes in `shared` do. */
  decimalKey(value: string): string;
  foldCase(value: string): string;
  alphabeticalKey(value: string): string;
  /** Where `part` starts in `text`, from 1, or 0. Must mention each once, in this order. */
  position(text: string, part: string): string;
  /** Equality under which NULL equals NULL. */
  same(left: string, right: string): string;
  /** Whether the value is in a JSON array, which is the one parameter. */
  inList(value: string, kind: ValueKind): string;
  /** Whether a member (the first parameter) holds a principal of a JSON array (the second). */
  readonly hasMember: string;
}

export const INDEXED_CHARACTERS = 400;

export const sqliteFilterDialect: FilterDialect = {
  field: (column, name) => `${column} ->> '$.${name}'`,
  indexed: (text) => text,
  decimalKey: (value) => `decimal_key(${value})`,
  foldCase: (value) => `fold_case(${value})`,
  alphabeticalKey: (value) => `alphabetical_key(${value})`,
  position: (text, part) => `instr(${text}, ${part})`,
  same: (left, right) => `${left} IS ${right}`,
  inList: (value) => `${value} IN (SELECT value FROM json_each(?))`,
  hasMember:
    'EXISTS (SELECT 1 FROM json_each(d.members) AS member, json_each(member.value) AS principal' +
    ' WHERE member.key = ? AND principal.value IN (SELECT value FROM json_each(?)))',
};

const FIELD_NAME = /^[A-Za-z][A-Za-z0-9_]*$/;

const COLUMNS = new Map([
  ['_id', 'id'],
  ['status', 'status'],
  ['_createdBy', 'created_by'],
  ['_createdAt', 'created_at'],
  ['_updatedAt', 'updated_at'],
  ['_statusAt', 'status_at'],
]);

/**
 * A condition for WHERE, safe to join with AND. It may be NULL for a document that does not
 * match, which leaves plain comparisons that an index can serve; only negation has to care.
 */
export function filterSql(filter: Filter, dialect: FilterDialect): Sql {
  switch (filter.op) {
    case 'and':
    case 'or':
      return joined(
        filter.op,
        filter.filters.map((part) => filterSql(part, dialect)),
      );
    case 'not':
      return negated(filterSql(filter.filter, dialect));
    case 'member':
      return sql(dialect.hasMember, filter.member, JSON.stringify(filter.principals));
    case 'in':
      return inSql(filter, dialect);
    default:
      return comparisonSql(filter, dialect);
  }
}

/** The expression to order by, which is NULL when the value is empty or hidden. */
export function sortKeySql(sort: Sort, dialect: FilterDialect): Sql {
  const key = guardedKey(sort.by, sort.by.kind, dialect);
  if (!isAlphabetical(sort)) return key;
  return { ...key, text: `substr(${dialect.alphabeticalKey(key.text)}, 1, ${SORTED_CHARACTERS})` };
}

/** The expression to index for comparisons with an operand. It has no alias, as an index needs. */
export function fieldSql(operand: Operand, dialect: FilterDialect): string {
  return soughtSql(operand, [], dialect, '');
}

/** What to compare these keys with. Any that is shorter than an index holds equals only itself. */
function soughtSql(operand: Operand, keys: Key[], dialect: FilterDialect, alias?: string): string {
  const value = keySql(operand, dialect, alias);
  const isText = !COLUMNS.has(operand.field) && !isNumeric(operand.kind);
  const isShort = keys.every((key) => String(key).length < INDEXED_CHARACTERS);
  return isText && isShort ? dialect.indexed(value) : value;
}

export function isNumeric(kind: ValueKind): boolean {
  return kind === 'integer' || kind === 'boolean';
}

export function keySql({ field, kind }: Operand, dialect: FilterDialect, alias = 'd.'): string {
  const column = COLUMNS.get(field);
  if (column) return alias + column;
  if (!FIELD_NAME.test(field)) throw new Error(`${JSON.stringify(field)} is not a field name.`);
  const value = dialect.field(`${alias}fields`, field, kind);
  if (isStructured({ field, kind })) return `NULLIF(${value}, '[]')`;
  return kind === 'decimal' ? dialect.decimalKey(value) : value;
}

function comparisonSql(comparison: Comparison, dialect: FilterDialect): Sql {
  const { op, left, right } = comparison;
  if (op === '<>') return negated(comparisonSql({ op: '=', left, right }, dialect));

  const isSearch = op === 'contains' || op === 'startsWith';
  const prepared = (text: string): string => (isSearch ? dialect.foldCase(text) : text);
  const test = (first: string, second: string): string => {
    if (!isSearch) return `${first} ${op} ${second}`;
    return `${dialect.position(first, second)} ${op === 'contains' ? '> 0' : '= 1'}`;
  };

  if ('value' in right) {
    const key = keyOf(right.value, left.kind);
    if (key === null && op === '=') return emptySql(left, dialect);
    const parameter = isSearch && key !== null ? foldCase(String(key)) : key;
    const value = op === '=' ? soughtSql(left, [key], dialect) : prepared(keySql(left, dialect));
    return guarded(left, sql(test(value, '?'), parameter), dialect);
  }

  const kind = comparedKind(comparison);
  const [first, second] = [guardedKey(left, kind, dialect), guardedKey(right, kind, dialect)];
  return {
    text:
      op === '='
        ? dialect.same(first.text, second.text)
        : test(prepared(first.text), prepared(second.text)),
    parameters: [...first.parameters, ...second.parameters],
  };
}

/** The list is one parameter, so its length meets no limit on variables. */
function inSql({ left, values }: Filter & { op: 'in' }, dialect: FilterDialect): Sql {
  const keys = values.map((value) => keyOf(value, left.kind));
  const filled = keys.filter((key) => key !== null);
  const list = JSON.stringify(
    filled.map((key) => (typeof key === 'string' ? wellFormed(key) : key)),
  );
  const test = guarded(
    left,
    sql(dialect.inList(soughtSql(left, filled, dialect), left.kind), list),
    dialect,
  );
  return keys.includes(null) ? joined('or', [test, emptySql(left, dialect)]) : test;
}

function emptySql(operand: Operand, dialect: FilterDialect): Sql {
  const key = guardedKey(operand, operand.kind, dialect);
  return { ...key, text: `${key.text} IS NULL` };
}

/** For a test that an empty value fails. The guard stands beside it, out of an index's way. */
function guarded({ when }: Operand, test: Sql, dialect: FilterDialect): Sql {
  return when ? joined('and', [test, filterSql(when, dialect)]) : test;
}

function guardedKey({ field, when }: Operand, kind: ValueKind, dialect: FilterDialect): Sql {
  const key = keySql({ field, kind }, dialect);
  if (!when) return sql(key);
  const guard = filterSql(when, dialect);
  return { ...guard, text: `CASE WHEN ${guard.text} THEN ${key} END` };
}

function negated(condition: Sql): Sql {
  return { ...condition, text: `(${condition.text}) IS NOT TRUE` };
}

/** Joins by halves, because SQLite counts a flat chain as nesting, and stops at 1,000. */
function joined(op: 'and' | 'or', parts: readonly Sql[]): Sql {
  if (parts.length <= 1) return parts[0] ?? sql(op === 'and' ? 'TRUE' : 'FALSE');
  const middle = Math.ceil(parts.length / 2);
  const [first, second] = [joined(op, parts.slice(0, middle)), joined(op, parts.slice(middle))];
  return {
    text: `(${first.text} ${op.toUpperCase()} ${second.text})`,
    parameters: [...first.parameters, ...second.parameters],
  };
}

function sql(text: string, ...parameters: Key[]): Sql {
  return { text, parameters };
}
