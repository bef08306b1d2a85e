import type { Query } from '#shared/engine/host';
import { and, oneOf, type Filter, type Operand, type Sort } from '#shared/filters/filter';
import type { Key } from '#shared/filters/keys';
import type { Document } from '#shared/model/document';
import type { Connection } from './database';
import { DOCUMENT_COLUMNS, documentOf, SMALL_COLUMNS, type DocumentRow } from './documents';
import { filterSql, keySql, sortKeySql, type Sql } from './filter-sql';
import { nextInIndex } from './indexes';
import { PAGE_BYTES } from './sizes';
import { timedFilterSql } from './time-limit';

/** A place in a sorted list: the sort keys of a document, and last its id. */
export type Position = readonly Key[];

export interface Page {
  readonly documents: Document[];
  /** The length of each one's JSON. */
  readonly sizes: number[];
  /** Whether it was their size, and not their number, that ended the page. */
  readonly isCut: boolean;
  /** Where the last of them stands. */
  readonly end?: Position;
  positionAt(index: number): Position | undefined;
}

/** So few documents cannot overfill a page, and most queries ask for no more. */
const FEW = 4;

/** The size of the state follows that of the fields, and unlike theirs is known without reading. */
const BYTES = 'octet_length(d.state) + COALESCE(octet_length(d.comments), 0) AS bytes';

/** Pages go on from a position, not an offset, so that a change between them skips nothing. */
export async function queryPage(
  sql: Connection,
  query: Query,
  after?: Position,
  maxBytes = PAGE_BYTES,
): Promise<Page> {
  const ids = await nextInIndex(sql, query, after);
  if (ids) {
    const filter = and(oneOf({ field: '_id', kind: 'text' }, ids), query.filter);
    const near = await searchPage(sql, { ...query, filter }, after, maxBytes);
    if (near.isCut || near.documents.length === query.limit) return near;
  }
  return searchPage(sql, query, after, maxBytes);
}

async function searchPage(
  sql: Connection,
  query: Query,
  after: Position | undefined,
  maxBytes: number,
): Promise<Page> {
  const keys = query.sorts.map((sort) => sortKeySql(sort, sql.dialect));
  const filter = timedFilterSql(query.filter, sql);
  const beyond = after ? beyondSql(query.sorts, after, 0) : { text: 'TRUE', parameters: [] };
  const isFew = query.limit <= FEW;
  const columns = [
    isFew ? DOCUMENT_COLUMNS : `${SMALL_COLUMNS}, ${BYTES}`,
    ...keys.map((key, index) => `${key.text} AS key${index}`),
  ];
  const directions = query.sorts.map(
    (sort, index) => `key${index} ${sort.descending ? 'DESC' : 'ASC'} NULLS LAST`,
  );
  const order = `ORDER BY ${[...directions, 'id'].join()}`;

  const found = `SELECT * FROM (
      SELECT ${columns.join()} FROM documents d
      WHERE d.type = ? AND d.deleted = 0 AND ${filter.text}
    ) AS found WHERE ${beyond.text} ${order} LIMIT ?`;
  const rows = await sql.all<DocumentRow & Record<`key${number}`, Key>>(
    isFew ? found : withinBytes(found, order),
    ...(isFew ? [] : [maxBytes]),
    ...keys.flatMap((key) => key.parameters),
    ...[query.type, ...filter.parameters, ...beyond.parameters, query.limit],
  );
  const isCut = rows.at(-1)?.fields === null;
  if (isCut) rows.length = rows.findIndex(({ fields }) => fields === null);
  const positionAt = (place: number): Position | undefined => {
    const row = rows.at(place);
    return row && [...keys.map((_key, index) => row[`key${index}`] ?? null), row.id];
  };
  const sizes = rows.map(({ fields, comments }) => fields.length + (comments?.length ?? 0));
  return { documents: rows.map(documentOf), sizes, isCut, end: positionAt(-1), positionAt };
}

/** Fetches the large columns, and leaves them null in the rows that come after the page is full. */
function withinBytes(found: string, order: string): string {
  const fetched = ['fields', 'comments'].map(
    (column) => `(SELECT ${column} FROM documents WHERE fits AND id = page.id) AS ${column}`,
  );
  return `SELECT *, ${fetched.join()} FROM (
      SELECT *, SUM(bytes) OVER (${order} ROWS UNBOUNDED PRECEDING) - bytes < CAST(? AS BIGINT) AS fits
      FROM (${found}) AS sized
    ) AS page ${order}`;
}

/** Where documents stand in a query's order. They come in order of id, which takes no sorting. */
export async function sortKeysAfter(
  sql: Connection,
  query: Query,
  after: string,
): Promise<Position[]> {
  const keys = query.sorts.map((sort) => sortKeySql(sort, sql.dialect));
  const filter = timedFilterSql(query.filter, sql);
  const columns = [...keys.map((key, index) => `${key.text} AS key${index}`), 'd.id'];
  const rows = await sql.all<Record<string, Key>>(
    `SELECT ${columns.join()} FROM documents d
      WHERE d.type = ? AND d.deleted = 0 AND d.id > ? AND ${filter.text} ORDER BY d.id LIMIT ?`,
    ...keys.flatMap((key) => key.parameters),
    ...[query.type, after, ...filter.parameters, query.limit],
  );
  return rows.map((row) => Object.values(row));
}

function beyondSql(sorts: readonly Sort[], position: Position, index: number): Sql {
  const [sort, value = null] = [sorts[index], position[index]];
  if (!sort) return { text: 'id > ?', parameters: [value] };
  const key = `key${index}`;
  const rest = beyondSql(sorts, position, index + 1);
  if (value === null) return { ...rest, text: `(${key} IS NULL AND ${rest.text})` };
  const further = `${key} ${sort.descending ? '<' : '>'} ?`;
  return {
    text: `(${further} OR ${key} IS NULL OR (${key} = ? AND ${rest.text}))`,
    parameters: [value, value, ...rest.parameters],
  };
}

/** Leaves out documents that are newer than `since` by both measures: a clock can jump back. */
export async function queryIds(
  sql: Connection,
  { type, filter }: Pick<Query, 'type' | 'filter'>,
  since: { readonly at: string; readonly seq: number },
  after: string,
  limit: number,
): Promise<string[]> {
  const where = timedFilterSql(filter, sql);
  const rows = await sql.all<{ id: string }>(
    `SELECT d.id FROM documents d WHERE d.type = ? AND d.deleted = 0 AND d.id > ? AND ${where.text}
      AND (d.created_at <= ? OR d.seq <= ?) ORDER BY d.id LIMIT ?`,
    ...[type, after, ...where.parameters, since.at, since.seq, limit],
  );
  return rows.map(({ id }) => id);
}

export async function countByStatus(
  sql: Connection,
  type: string,
  filter: Filter,
): Promise<Map<string, number>> {
  const where = timedFilterSql(filter, sql);
  const rows = await sql.all<{ status: string; count: number }>(
    `SELECT d.status, COUNT(*) AS count FROM documents d
      WHERE d.type = ? AND d.deleted = 0 AND ${where.text} GROUP BY d.status`,
    ...[type, ...where.parameters],
  );
  return new Map(rows.map(({ status, count }) => [status, count]));
}

export async function countDocuments(
  sql: Connection,
  type: string,
  filter: Filter,
): Promise<number> {
  const counts = await countByStatus(sql, type, filter);
  return [...counts.values()].reduce((sum, count) => sum + count, 0);
}

/** Whether a document that changed after `seq` now passes the filter. Deleted ones count too. */
export async function anyChangedSince(
  sql: Connection,
  type: string,
  filter: Filter,
  seq: number,
): Promise<boolean> {
  const where = filterSql(filter, sql.dialect);
  const row = await sql.get(
    `SELECT 1 FROM documents d WHERE d.type = ? AND d.seq > ? AND ${where.text} LIMIT 1`,
    ...[type, seq, ...where.parameters],
  );
  return row !== undefined;
}

/** The ids of two documents that have the same value, if any do. */
export function findTwins(
  sql: Connection,
  type: string,
  operand: Operand,
): Promise<{ first: string; last: string } | undefined> {
  const key = keySql(operand, sql.dialect);
  return sql.get(
    `SELECT MIN(d.id) AS first, MAX(d.id) AS last FROM documents d
      WHERE d.type = ? AND d.deleted = 0 AND ${key} IS NOT NULL
      GROUP BY ${key} HAVING COUNT(*) > 1 LIMIT 1`,
    type,
  );
}
