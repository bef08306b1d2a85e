import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Refusal } from '#shared/model/problem';
import { keyIn, openDatabase, openFiles, sqliteFileIn, type DataOptions } from '../data-folder';
import type { Database } from '../store/database';
import { lastMigration } from '../store/migrate';
import type { Backup } from './read';
import { writeBackup } from './write';

/** Where an installation keeps its database, its files and its key. */
export interface Installation extends DataOptions {
  readonly data: string;
}

/** Unlike a core, this migrates nothing. */
export async function withDatabase<T>(
  { data, databaseUrl }: Installation,
  work: (database: Database) => Promise<T>,
): Promise<T> {
  const database = await openDatabase(data, databaseUrl);
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

/** Opening a mistyped folder would make an empty installation, and a backup of nothing. */
export async function refuseMissing(installation: Installation): Promise<void> {
  const { data, databaseUrl } = installation;
  const mayExist = databaseUrl !== undefined || existsSync(sqliteFileIn(data));
  if (mayExist && (await withDatabase(installation, (it) => lastMigration(it.reader))) > 0) {
    return;
  }
  const message = databaseUrl
    ? 'The database at DOCKET_DATABASE_URL holds no Docket installation.'
    : `${resolve(data)} holds no Docket database. Name the server’s folder with --data.`;
  throw new Refusal('not_found', message);
}

export async function refuseWhileServing(installation: Installation): Promise<void> {
  if (!(await isServing(installation))) return;
  const message = 'A server is using this database. Stop every server, and then try again.';
  throw new Refusal('conflict', message);
}

async function isServing(installation: Installation): Promise<boolean> {
  const file = sqliteFileIn(installation.data);
  if (!installation.databaseUrl) {
    return existsSync(file) && (await import('../store/sqlite')).isOpenElsewhere(file);
  }
  return withDatabase(installation, async ({ switchboard }) => {
    const line = await switchboard?.join(randomUUID(), () => undefined);
    const servers = await line?.servers().finally(() => line.close());
    return (servers?.length ?? 0) > 1;
  });
}

export async function backUp(
  installation: Installation,
  path: string,
  now: number,
  signal?: AbortSignal,
): Promise<Backup> {
  const { data, key } = installation;
  const files = await openFiles(data, installation);
  const source = { files, key: key ?? (await keyIn(data)), includesKey: key === undefined };
  return withDatabase(installation, (database) =>
    writeBackup({ ...source, database }, path, now, signal),
  );
}

/** Sorts by time, and is a name that any file system takes. */
export function timeInName(now: number): string {
  return new Date(now).toISOString().replaceAll(':', '');
}
