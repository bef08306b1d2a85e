import type { Connection, Parameter } from './database';
import { lastMigration, tablesIn } from './migrate';
import { placesFor } from './places';

// Reads and writes whole tables, knowing nothing of what is in them.

export type Row = Record<string, Parameter>;

export interface Rows {
  readonly table: string;
  readonly rows: readonly Row[];
}

/** Pages grow and shrink to about this size, since a row may be of bytes or of megabytes. */
const PAGE_BYTES = 1_000_000;
const MAX_IN_PAGE = 500;

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function bytesIn(rows: readonly Row[]): number {
  const values = rows.flatMap((row) => Object.values(row));
  return values.reduce<number>(
    (sum, it) => sum + (typeof it === 'number' ? 8 : (it?.length ?? 0)),
    0,
  );
}

/** `sql` must be a snapshot. A table without a primary key is small, and is read at once. */
export async function* allRows(sql: Connection): AsyncIterable<Rows> {
  for (const table of await tablesIn(sql)) {
    const keys = (await sql.all<{ name: string }>(sql.dialect.keyColumns, table)).map(
      (it) => it.name,
    );
    if (keys.length > 0) yield* pagesOf(sql, table, keys);
    else yield { table, rows: await sql.all(`SELECT * FROM ${table}`) };
  }
}

async function* pagesOf(sql: Connection, table: string, keys: string[]): AsyncIterable<Rows> {
  const columns = keys.map(quoted).join();
  for (let after: Parameter[] = [], limit = 10; ;) {
    const where = after.length > 0 ? `WHERE (${columns}) > ${placesFor(keys)}` : '';
    const text = `SELECT * FROM ${table} ${where} ORDER BY ${columns} LIMIT ?`;
    const rows = await sql.all<Row>(text, ...after, limit);
    const last = rows.at(-1);
    if (!last) return;
    yield { table, rows };
    after = keys.map((key) => last[key] ?? null);
    limit = Math.min(Math.ceil((limit * PAGE_BYTES) / bytesIn(rows)), 2 * limit, MAX_IN_PAGE);
  }
}

export async function insertRows(sql: Connection, { table, rows }: Rows): Promise<void> {
  const columns = Object.keys(rows[0] ?? {});
  for (let start = 0; start < rows.length; start += MAX_IN_PAGE) {
    const page = rows.slice(start, start + MAX_IN_PAGE);
    await sql.run(
      `INSERT INTO ${quoted(table)} (${columns.map(quoted).join()})
        VALUES ${page.map(() => placesFor(columns)).join()}`,
      ...page.flatMap((row) => columns.map((column) => row[column] ?? null)),
    );
  }
}

export async function countRows(sql: Connection, table: string): Promise<number> {
  const row = await sql.get<{ count: number }>(`SELECT COUNT(*) AS count FROM ${quoted(table)}`);
  return row?.count ?? 0;
}

export async function emptyTables(sql: Connection): Promise<void> {
  for (const table of (await tablesIn(sql)).reverse()) await sql.run(`DELETE FROM ${table}`);
}

export async function dropTables(sql: Connection): Promise<void> {
  for (const table of (await tablesIn(sql)).reverse()) await sql.run(`DROP TABLE ${table}`);
}

/** A server that has been started and never set up has left nothing worth keeping. */
export async function holdsData(sql: Connection): Promise<boolean> {
  if ((await lastMigration(sql)) === 0) return false;
  return (await countRows(sql, 'users')) + (await countRows(sql, 'apps')) > 0;
}
