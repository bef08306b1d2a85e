import { Refusal } from '#shared/model/problem';
import { openFiles } from '../data-folder';
import type { FileStore } from '../files/file-store';
import { putFile } from '../files/put-file';
import type { Connection } from '../store/database';
import { wholeFiles } from '../store/files';
import { lastMigration } from '../store/migrate';
import { allRows, countRows, holdsData } from '../store/tables';
import { loadTables, type Counts } from './contents';
import { refuseMissing, refuseWhileServing, withDatabase, type Installation } from './installation';

export interface Moved {
  readonly tables: Counts;
  readonly files: number;
  /** Those that the folder had lost, or whose bytes had changed. */
  readonly lostFiles: number;
}

/**
 * Copies the folder's SQLite installation to the database and the file store that `target` names.
 * The epoch goes with it, so that devices notice nothing.
 */
export async function moveToPostgres(target: Installation): Promise<Moved> {
  if (!target.databaseUrl) {
    throw new Refusal('invalid', 'Set DOCKET_DATABASE_URL to the PostgreSQL database to move to.');
  }
  const source = { data: target.data };
  await refuseMissing(source);
  for (const installation of [source, target]) await refuseWhileServing(installation);
  const stores = await Promise.all([openFiles(source.data), openFiles(target.data, target)]);

  return withDatabase(target, async (postgres) => {
    if (await holdsData(postgres.reader)) {
      throw new Refusal('conflict', 'The PostgreSQL database is not empty. Nothing was changed.');
    }
    return withDatabase(source, (sqlite) =>
      sqlite.snapshot(async (from) => {
        const files = await copyFiles(from, ...stores);
        const tables = await postgres.transaction((to) => copyTables(from, to));
        return { ...files, tables };
      }),
    );
  });
}

async function copyTables(from: Connection, to: Connection): Promise<Counts> {
  const counts = await loadTables(to, await lastMigration(from), allRows(from));
  for (const [table, count] of Object.entries(counts)) {
    const had = await countRows(from, table);
    if (had !== count) throw new Error(`${table} has ${had} rows, and ${count} were copied.`);
  }
  return counts;
}

async function copyFiles(
  sql: Connection,
  from: FileStore,
  to: FileStore,
): Promise<Omit<Moved, 'tables'>> {
  const totals = { files: 0, lostFiles: 0 };
  for await (const hash of wholeFiles(sql)) {
    const content = await from.find(hash);
    const isThere =
      content && ((await to.find(hash)) ?? (await putFile(to, { hash, bytes: content.stream() })));
    totals[isThere ? 'files' : 'lostFiles'] += 1;
  }
  return totals;
}
