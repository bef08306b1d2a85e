import { resolve } from 'node:path';
import { Refusal } from '#shared/model/problem';
import { rowsIn } from '../backup/contents';
import type { Summary } from '../backup/format';
import { backUp, refuseMissing, type Installation } from '../backup/installation';
import { moveToPostgres } from '../backup/move';
import { verifyBackup } from '../backup/read';
import { restoreBackup, type RestoreOptions } from '../backup/restore';
import { refuseToOverwrite, writeWhole } from '../backup/whole-file';
import { closeCore } from '../core';
import { openDataFolder } from '../data-folder';

function describe({ tables, files, lostFiles }: Omit<Summary, 'sha256'>): void {
  console.log(
    `Documents: ${tables.documents ?? 0}. Rows in all: ${rowsIn(tables)}. Files: ${files}.`,
  );
  if (lostFiles > 0) console.warn(`Files that the server had lost, or were damaged: ${lostFiles}.`);
}

/** Ctrl-C then leaves no half of a file behind. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => controller.abort());
  return controller.signal;
}

export async function backup(path: string, installation: Installation): Promise<void> {
  refuseToOverwrite(path);
  await refuseMissing(installation);
  const made = await backUp(installation, path, Date.now(), interruption());
  console.log(`Wrote ${resolve(path)}, and verified it.`);
  describe(made);
  console.log(
    made.key
      ? 'It holds the secret key. Keep it as safe as the server itself.'
      : 'It does not hold DOCKET_SECRET_KEY, and a restore needs that. Keep a copy of the key.',
  );
}

export async function verify(path: string): Promise<void> {
  const found = await verifyBackup(path);
  console.log(`${path} is whole. Docket ${found.docket} made it at ${found.createdAt}.`);
  describe(found);
}

export async function restore(
  path: string,
  installation: Installation,
  options: RestoreOptions,
): Promise<void> {
  const {
    backup: loaded,
    aside,
    hasCarriedOver,
  } = await restoreBackup(path, installation, options);
  console.log(`Restored the backup of ${loaded.createdAt}.`);
  describe(loaded);
  if (aside) console.log(`What was here before is in ${resolve(aside)}.`);
  if (hasCarriedOver) console.log('What has been revoked since the backup stays revoked.');
  else if (options.keepSignIns) {
    console.log('Sign-ins that were revoked since the backup work again.');
  } else console.log('Everyone has to sign in again, and API tokens have to be made again.');
  if (!hasCarriedOver) {
    console.log(
      'Passwords are as in the backup, so one that was changed since is the old one again.',
    );
  }
  console.log(
    'Start the server. Messages, calls and SQL triggers wait until an admin has looked at Admin, Backups.',
  );
}

export async function move(installation: Installation): Promise<void> {
  const moved = await moveToPostgres(installation);
  console.log('Copied the installation to PostgreSQL, and counted every table on both sides.');
  describe(moved);
  console.log('The SQLite database is as it was. Start the server with DOCKET_DATABASE_URL set.');
}

export async function exportAll(path: string, installation: Installation): Promise<void> {
  refuseToOverwrite(path);
  await refuseMissing(installation);
  const { exportEverything } = await import('../export/everything');
  const core = await openDataFolder(installation.data, installation);
  try {
    const admin = [...core.committer.config.users.values()].find((it) => it.admin && it.active);
    if (!admin) throw new Refusal('not_found', 'This installation has no admin yet.');
    await writeWhole(path, exportEverything(core, admin), async () => undefined, interruption());
    console.log(`Wrote ${resolve(path)}.`);
  } finally {
    await closeCore(core);
  }
}
