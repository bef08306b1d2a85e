import type { Query } from '#shared/engine/host';
import type { Operand } from '#shared/filters/filter';
import type { Key } from '#shared/filters/keys';
import { isAlphabetical } from '#shared/filters/sort';
import type { App } from '#shared/model/app';
import type { Connection } from './database';
import { fieldSql } from './filter-sql';

/** For a page, an index is read this many times as far, since a filter may pass over some. */
const LOOK_AHEAD = 10;
const MAX_AHEAD = 2_000;

/** For the fields that Docket itself looks up, and those that the app asks it for. */
export async function indexFields(sql: Connection, app: App): Promise<void> {
  for (const field of [...app.types.values()].flatMap((type) => [...type.fields.values()])) {
    const isLookedUp = field.unique || ['reference', 'user', 'sequence'].includes(field.type);
    if (isLookedUp || field.indexed) await indexField(sql, { field: field.name, kind: field.kind });
  }
}

/** Makes `field = value` quick, for every type that has a field of this name and kind. */
export async function indexField(sql: Connection, operand: Operand): Promise<void> {
  const value = fieldSql(operand, sql.dialect);
  // Index names ignore letter case, and field names do not.
  const name = operand.field.replace(/[A-Z]/g, '^$&');
  await sql.run(
    `CREATE INDEX IF NOT EXISTS "documents by ${operand.kind} ${name}"
      ON documents (type, (${value}), id) WHERE deleted = 0 AND (${value}) IS NOT NULL`,
  );
}

/**
 * The ids that come next in a query's order, whatever its filter, where an index can tell. It holds
 * no empty value, no text in alphabetical order, and nothing of what a user may see.
 */
export async function nextInIndex(
  sql: Connection,
  { type, sorts: [sort, ...further], limit }: Query,
  after?: readonly Key[],
): Promise<string[] | undefined> {
  if (!sort?.isIndexed || further.length > 0 || limit > MAX_AHEAD) return undefined;
  const [key, id = null] = after ?? [];
  if (isAlphabetical(sort) || sort.by.when || key === null) return undefined;

  const value = `(${fieldSql(sort.by, sql.dialect)})`;
  const [beyond, direction] = sort.descending ? ['<', 'DESC'] : ['>', 'ASC'];
  const start = after ? `${value} ${beyond}= ? AND (${value} ${beyond} ? OR id > ?)` : 'TRUE';
  const rows = await sql.all<{ id: string }>(
    `SELECT id FROM documents WHERE type = ? AND deleted = 0 AND ${value} IS NOT NULL AND ${start}
      ORDER BY ${value} ${direction}, id LIMIT ?`,
    type,
    ...(key === undefined ? [] : [key, key, id]),
    Math.min(limit * LOOK_AHEAD, MAX_AHEAD),
  );
  return rows.map((row) => row.id);
}
