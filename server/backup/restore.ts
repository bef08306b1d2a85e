import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, rename } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Readable } from 'node:stream';
import { Refusal } from '#shared/model/problem';
import { recordAct } from '../auth/audit';
import { keyFileIn, openFiles, sqliteFileIn } from '../data-folder';
import { putFile } from '../files/put-file';
import { dropRunningBackups } from '../store/backups';
import { carryOver, dropOneTimeLinks, endAllSignIns, originOf } from '../store/carried';
import { readCarried, type Carried } from '../store/carried';
import type { Connection } from '../store/database';
import { renewEpoch } from '../store/head';
import { NewerSchema } from '../store/migrate';
import { recordRestore } from '../store/restores';
import { holdsData } from '../store/tables';
import { loadTables } from './contents';
import { keyCheckOf } from './format';
import { backUp, refuseWhileServing, timeInName, withDatabase } from './installation';
import type { Installation } from './installation';
import { filesOf, rowsOf, verifyBackup, type Backup } from './read';
import { writeWhole } from './whole-file';

export interface RestoreOptions {
  /** Allows it to take the place of an installation, which is kept aside. */
  readonly replace?: boolean;
  /** Keeps the backup's sign-ins even where nothing says which have been revoked since. */
  readonly keepSignIns?: boolean;
  /** If false, what devices give back goes to the inbox and is not applied. */
  readonly replay?: boolean;
}

export interface Restored {
  readonly backup: Backup;
  /** Where the data is that was replaced. */
  readonly aside?: string;
  /** Whether that data told what had been revoked since the backup, and what numbers given out. */
  readonly hasCarriedOver: boolean;
}

/** Until the backup has been verified nothing is touched, and the database changes in one commit. */
export async function restoreBackup(
  path: string,
  installation: Installation,
  options: RestoreOptions = {},
): Promise<Restored> {
  const { data, now = Date.now } = installation;
  const backup = await verifyBackup(path);
  await refuseOtherKey(backup, installation);
  await mkdir(data, { recursive: true, mode: 0o700 });
  const { aside, carried } = await makeWay(installation, options, now());

  const files = await openFiles(data, installation);
  for await (const file of filesOf(path)) await putFile(files, file);
  await refuseWhileServing(installation);
  const hasCarriedOver = await withDatabase(installation, (database) =>
    database.transaction(async (sql) => {
      await loadTables(sql, backup.migration, rowsOf(path));
      await beginAgain(sql, backup, now(), options.replay ?? true);
      const isSame = carried?.origin !== undefined && carried.origin === (await originOf(sql));
      if (isSame) await carryOver(sql, carried);
      else if (!options.keepSignIns) await endAllSignIns(sql);
      return isSame;
    }),
  );
  if (backup.key && installation.key === undefined) {
    await writeWhole(keyFileIn(data), Readable.from([backup.key]), async () => undefined);
  }
  return { backup, aside, hasCarriedOver };
}

async function refuseOtherKey(backup: Backup, { data, key }: Installation): Promise<void> {
  const file = keyFileIn(data);
  const inFolder = existsSync(file) ? (await readFile(file, 'utf8')).trim() : undefined;
  const inUse = key ?? backup.key ?? inFolder;
  if (inUse !== undefined && keyCheckOf(inUse) === backup.keyCheck) return;
  const message = backup.key
    ? 'This backup has its own secret key, and DOCKET_SECRET_KEY is another. Unset that, and try again.'
    : 'This backup needs the DOCKET_SECRET_KEY that it was made with. Set that, and try again.';
  throw new Refusal('invalid', message);
}

async function makeWay(
  installation: Installation,
  { replace }: RestoreOptions,
  now: number,
): Promise<{ aside?: string; carried?: Carried }> {
  const aside = join(installation.data, `replaced-${timeInName(now)}`);
  try {
    await refuseWhileServing(installation);
    if (!(await withDatabase(installation, ({ reader }) => holdsData(reader)))) return {};
    if (!replace) throw new Occupied();
    await backUp(installation, `${aside}.tar`, now);
    const carried = await withDatabase(installation, (it) => it.snapshot(readCarried));
    return { aside: `${aside}.tar`, carried };
  } catch (error) {
    if (installation.databaseUrl || !isUnreadable(error)) throw error;
    if (!replace) throw new Occupied();
    await moveAside(installation.data, aside);
    return { aside };
  }
}

class Occupied extends Refusal {
  constructor() {
    const message =
      'There is an installation here already. To put the backup in its place, add --replace. What is here now is then kept aside.';
    super('conflict', message);
  }
}

/** A damaged database, or one that a newer release has used, is the usual reason to restore. */
function isUnreadable(error: unknown): boolean {
  const { code = '' } = error as NodeJS.ErrnoException;
  return error instanceof NewerSchema || /^SQLITE_(CORRUPT|NOTADB)/.test(code);
}

async function moveAside(data: string, aside: string): Promise<void> {
  await mkdir(aside, { mode: 0o700 });
  const key = keyFileIn(data);
  if (existsSync(key)) await copyFile(key, join(aside, basename(key)));
  for (const file of ['-wal', '-shm', ''].map((suffix) => sqliteFileIn(data) + suffix)) {
    if (existsSync(file)) await rename(file, join(aside, basename(file)));
  }
}

/** The new epoch tells each device to give back what the backup lacks (G11). */
async function beginAgain(
  sql: Connection,
  { createdAt }: Backup,
  now: number,
  isReplaying: boolean,
): Promise<void> {
  await renewEpoch(sql);
  await recordRestore(sql, { at: new Date(now).toISOString(), backupAt: createdAt, isReplaying });
  await dropRunningBackups(sql);
  await dropOneTimeLinks(sql);
  await recordAct({ sql }, { act: 'Restore a backup', subject: createdAt }, now);
}
