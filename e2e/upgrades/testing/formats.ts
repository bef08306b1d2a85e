import { join } from 'node:path';
import { PROTOCOL_VERSION } from '#shared/protocol/messages';
import { DeviceDatabase } from '../../../client/replica/database';
import { DraftStore } from '../../../client/studio/draft-store';
import { FORMAT } from '../../../server/backup/format';
import { LATEST_MIGRATION, MIGRATIONS } from '../../../server/store/migrate';
import { postgresDialect } from '../../../server/store/postgres-dialect';
import { openSqlite } from '../../../server/store/sqlite';
import { dumpStorage, newStorage } from './indexed-db';

/** The one that `npm run fixtures` writes. Once it is released, the next change takes the next. */
export const CURRENT = 'format-1';

export const FIXTURES = join(import.meta.dirname, '../fixtures');

/** The numbers that today's code goes by, and the tables that it makes on a device. */
export async function todaysFormats() {
  const storage = newStorage();
  for (const Database of [DeviceDatabase, DraftStore]) {
    (await new Database('user', storage).open()).close();
  }
  return {
    migration: LATEST_MIGRATION,
    protocol: PROTOCOL_VERSION,
    backup: FORMAT,
    indexedDB: await dumpStorage(storage),
  };
}

/** Every migration as one script, by database. A further migration only makes it longer. */
export async function todaysSchemas() {
  const sqlite = openSqlite(':memory:');
  await sqlite.close();
  return { sqlite: scriptIn(sqlite.reader.dialect), postgres: scriptIn(postgresDialect) };
}

function scriptIn(dialect) {
  const parts = MIGRATIONS.flatMap((migration, index) => [
    `-- Migration ${index + 1}`,
    ...migration(dialect).map((statement) => `${statement.trim().replace(/\n +/g, '\n  ')};`),
  ]);
  return parts.map((part) => `${part}\n\n`).join('');
}
