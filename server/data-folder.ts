import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openCore, type Core, type CoreOptions } from './core';
import type { FileStore } from './files/file-store';
import { FolderStore } from './files/folder-store';
import type { Database } from './store/database';
import { lastMigration, LATEST_MIGRATION } from './store/migrate';

export interface DataOptions extends CoreOptions {
  /** PostgreSQL, in place of the folder's SQLite file. */
  readonly databaseUrl?: string;
  /** S3-compatible storage, in place of the folder's files. */
  readonly filesUrl?: string;
}

/** Opens the database and the files in a folder. What it has to create, only its owner can read. */
export async function openDataFolder(folder: string, options: DataOptions = {}): Promise<Core> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const database = await openDatabase(folder, options.databaseUrl);
  try {
    const applied = await lastMigration(database.reader);
    const files = await openFiles(folder, options);
    const key = options.key ?? (await keyIn(folder));
    if (!options.databaseUrl && applied > 0 && applied < LATEST_MIGRATION) {
      // A backup and not a copy of the file: only a restore tells devices that time has gone back.
      const { writeBackup } = await import('./backup/write');
      const path = join(folder, 'before-upgrade.tar');
      await writeBackup({ database, key, includesKey: false }, path, (options.now ?? Date.now)());
    }
    return await openCore(database, files, { ...options, dataFolder: folder, key });
  } catch (error) {
    await database.close();
    throw error;
  }
}

export async function openFiles(
  folder: string,
  { filesUrl }: DataOptions = {},
): Promise<FileStore> {
  if (filesUrl) return (await import('./files/bucket-store')).BucketStore.open(filesUrl);
  return new FolderStore(filesIn(folder));
}

export function sqliteFileIn(folder: string): string {
  return join(folder, 'docket.sqlite');
}

export function filesIn(folder: string): string {
  return join(folder, 'files');
}

export function keyFileIn(folder: string): string {
  return join(folder, 'secret.key');
}

/** Loads only the driver that it needs. */
export async function openDatabase(folder: string, url?: string): Promise<Database> {
  if (url) return (await import('./store/postgres')).openPostgres(url);
  const file = sqliteFileIn(folder);
  // SQLite gives its side files the mode of this one.
  if (!existsSync(file)) await writeFile(file, '', { flag: 'a', mode: 0o600 });
  return (await import('./store/sqlite')).openSqlite(file);
}

/** A file of its own, so that a copy of the database alone gives no secret away. */
export async function keyIn(folder: string): Promise<string> {
  const file = keyFileIn(folder);
  if (!existsSync(file)) {
    // Servers that share the folder may start together. One key wins, and appears whole.
    const mine = `${file}.${randomUUID()}`;
    await writeFile(mine, randomBytes(32).toString('base64url'), { mode: 0o600, flush: true });
    await link(mine, file).catch((error) => {
      if (!existsSync(file)) throw error;
    });
    await rm(mine);
  }
  return (await readFile(file, 'utf8')).trim();
}
