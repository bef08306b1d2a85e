import type { Filter } from '#shared/filters/filter';
import type { Connection, Parameter } from './database';
import { filterSql } from './filter-sql';

export interface Sought {
  readonly type: string;
  /** Left out for an admin, who hears of everything. */
  readonly principals?: readonly string[];
  readonly filter: Filter;
}

export interface ChangeQuery extends Sought {
  readonly after: number;
  /** Up to `from`, only documents that pass `filter` count: the others are no news to the reader. */
  readonly from: number;
  readonly limit: number;
}

export interface Changed {
  readonly id: string;
  readonly seq: number;
  /** Of its Yjs state. */
  readonly bytes: number;
}

const BYTES = 'octet_length(d.state) AS bytes';

/** The documents that a reader must hear of, oldest change first. It costs what it finds. */
export async function changedDocuments(sql: Connection, query: ChangeQuery): Promise<Changed[]> {
  const { type, principals, after, from, limit } = query;
  const filter = filterSql(query.filter, sql.dialect);
  const parameters = [type, after, from, ...filter.parameters, limit];
  const conditions = (table: string): string => `${table}.type = ? AND ${table}.seq > ?
    AND (${table}.seq > ? OR (d.deleted = 0 AND ${filter.text})) ORDER BY ${table}.seq LIMIT ?`;
  if (!principals) {
    const text = `SELECT d.id, d.seq, ${BYTES} FROM documents d WHERE ${conditions('d')}`;
    return sql.all(text, ...parameters);
  }

  const bySeq = new Map<number, Changed>();
  for (const principal of principals) {
    const rows = await sql.all<Changed>(
      `SELECT d.id, a.seq, ${BYTES} FROM audiences a CROSS JOIN documents d
        WHERE d.id = a.document AND a.principal = ? AND ${conditions('a')}`,
      ...[principal, ...parameters],
    );
    for (const row of rows) bySeq.set(row.seq, row);
  }
  return [...bySeq.values()].sort((a, b) => a.seq - b.seq).slice(0, limit);
}

/** The point after which just the `count` most recently changed of these documents lie. */
export async function seqBeforeNewest(
  sql: Connection,
  { type, principals, filter }: Sought,
  count: number,
): Promise<number> {
  // A reader who sees a few of very many must not pay for the rest.
  if (principals && (await audienceSize(sql, type, principals, count + 1)) <= count) return 0;
  const nthNewest = (
    where: string,
    parameters: Parameter[],
  ): Promise<{ seq: number } | undefined> =>
    sql.get(
      `SELECT d.seq FROM documents d WHERE d.type = ? AND ${where} ORDER BY d.seq DESC
        LIMIT 1 OFFSET ?`,
      ...[type, ...parameters, count],
    );
  // Most types are far below their limit, and the index alone can tell.
  if (!(await nthNewest('TRUE', []))) return 0;
  const { text, parameters } = filterSql(filter, sql.dialect);
  return (await nthNewest(`d.deleted = 0 AND ${text}`, parameters))?.seq ?? 0;
}

/** No fewer than the documents that these principals see, unless it has reached `enough`. */
async function audienceSize(
  sql: Connection,
  type: string,
  principals: readonly string[],
  enough: number,
): Promise<number> {
  let size = 0;
  for (const principal of principals) {
    const row = await sql.get<{ count: number }>(
      `SELECT COUNT(*) AS count FROM (
        SELECT 1 FROM audiences WHERE principal = ? AND type = ? LIMIT ?
      ) AS heard`,
      ...[principal, type, enough - size],
    );
    size += row?.count ?? 0;
  }
  return size;
}
