import { Refusal } from '#shared/model/problem';
import { publishedOf } from '../commit/config';
import { findApp, latestAppVersion } from '../store/apps';
import type { Connection } from '../store/database';
import { LATEST_MIGRATION, migrateTo, tablesIn } from '../store/migrate';
import { indexFields } from '../store/indexes';
import { countRows, dropTables, emptyTables, insertRows, type Rows } from '../store/tables';

// A restore loads these from a backup, and a move from another database.

/** The number of rows in each table. */
export type Counts = Record<string, number>;

export function rowsIn(counts: Counts): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

/**
 * Makes the schema that the rows were written under, loads them, counts them again and migrates on.
 * `sql` must be a transaction, so that a failure leaves what was there.
 */
export async function loadTables(
  sql: Connection,
  migration: number,
  pages: AsyncIterable<Rows>,
): Promise<Counts> {
  await dropTables(sql);
  await migrateTo(sql, migration);
  await emptyTables(sql);
  const counts: Counts = Object.fromEntries((await tablesIn(sql)).map((table) => [table, 0]));
  for await (const page of pages) {
    const before = counts[page.table];
    if (before === undefined) throw new Refusal('invalid', `Docket has no table "${page.table}".`);
    await insertRows(sql, page);
    counts[page.table] = before + page.rows.length;
  }
  for (const [table, count] of Object.entries(counts)) {
    const found = await countRows(sql, table);
    if (found !== count) throw new Error(`${table} has ${found} rows, and was given ${count}.`);
  }
  await migrateTo(sql, LATEST_MIGRATION);
  // Publishing made these, and no migration does.
  const published = await findApp(sql, await latestAppVersion(sql));
  if (published) await indexFields(sql, publishedOf(published).app);
  return counts;
}
