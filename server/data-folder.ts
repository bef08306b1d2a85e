import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openCore, type Core, type CoreOptions } from './core';
import { FolderStore } from './files/folder-store';
import { openSqlite } from './store/sqlite';

/** Opens the database and the files in a folder. What it has to create, only its owner can read. */
export async function openDataFolder(folder: string, options?: CoreOptions): Promise<Core> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const file = join(folder, 'docket.sqlite');
  // SQLite gives its side files the mode of this one.
  if (!existsSync(file)) await writeFile(file, '', { flag: 'a', mode: 0o600 });

  const database = openSqlite(file);
  try {
    const files = new FolderStore(join(folder, 'files'));
    return await openCore(database, files, {
      ...options,
      dataFolder: folder,
      key: options?.key ?? (await keyIn(folder)),
    });
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** A file of its own, so that a copy of the database alone gives no secret away. */
async function keyIn(folder: string): Promise<string> {
  const file = join(folder, 'secret.key');
  if (!existsSync(file)) {
    await writeFile(file, randomBytes(32).toString('base64url'), {
      flag: 'wx',
      mode: 0o600,
      flush: true,
    });
  }
  return (await readFile(file, 'utf8')).trim();
}
