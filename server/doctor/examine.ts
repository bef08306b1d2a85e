import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { openDatabase, sqliteFileIn } from '../data-folder';
import type { Connection, Database } from '../store/database';
import { lastMigration, LATEST_MIGRATION, tablesIn } from '../store/migrate';
import { damageIn } from '../store/vitals';
import { checkAddress, checkCertificate } from './address';
import { causeOf, fault, ok, warning } from './finding';
import type { Finding, Findings, Settings } from './finding';
import { checkClock, checkDisk, checkSettings } from './machine';
import { checkMail } from './mail';
import { checkFiles, checkKey } from './storage';
import { checkBackups, checkRuns } from './work';

export type Result = Finding & { readonly subject: string };

const RESTORE =
  'Keep a copy of the database as it is, and use "docket restore" with the last backup.';

/** Changes nothing and creates nothing, so it may run beside a server. */
export async function* examine(
  settings: Settings,
  variables: readonly string[],
): AsyncIterable<Result> {
  yield* perform('Settings', () => checkSettings(settings, variables), 'Correct the setting.');
  yield* perform('Disk', () => checkDisk(settings), 'Run this as the user of the server.');
  yield* perform('HTTPS', () => checkCertificate(settings), 'Correct the files or their paths.');
  yield* perform('Address', () => checkAddress(settings), 'Correct DOCKET_PUBLIC_URL.');

  let database: Pick<Database, 'reader' | 'close'> | undefined;
  let current: Connection | undefined;
  async function* checkDatabase(): AsyncIterable<Finding> {
    database = await open(settings);
    if (!database) return yield missing(settings);
    if (yield* checkSchema(database.reader, settings)) current = database.reader;
  }
  const remedy = settings.databaseUrl
    ? 'See that PostgreSQL runs, that DOCKET_DATABASE_URL is right, and that Docket is up to date.'
    : `Run this as the server’s user, with the server’s version. If the file is damaged: ${RESTORE}`;
  try {
    yield* perform('Database', checkDatabase, remedy);
    if (current) yield* examineContents(current, settings);
  } finally {
    await database?.close();
  }
}

async function* examineContents(sql: Connection, settings: Settings): AsyncIterable<Result> {
  const files = 'Check DOCKET_FILES_URL, or that the server’s user owns the data folder.';
  yield* perform('Key', () => checkKey(sql, settings), 'Run this as the user of the server.');
  yield* perform('Files', () => checkFiles(sql, settings), files);
  yield* perform('Clock', () => checkClock(sql), RESTORE);
  yield* perform(
    'Mail',
    () => checkMail(sql, settings),
    'Check DOCKET_SMTP_URL, or the mail server under Admin.',
  );
  yield* perform('Backups', () => checkBackups(sql, settings), RESTORE);
  yield* perform('Runs', () => checkRuns(sql), RESTORE);
}

/** A check that fails is a finding too, with this remedy, and keeps no other from running. */
async function* perform(
  subject: string,
  check: () => Findings,
  remedy: string,
): AsyncIterable<Result> {
  try {
    for await (const finding of check()) yield { subject, ...finding };
  } catch (error) {
    yield { subject, ...fault(causeOf(error), remedy) };
  }
}

async function open({
  data,
  databaseUrl,
}: Settings): Promise<Pick<Database, 'reader' | 'close'> | undefined> {
  if (databaseUrl) return openDatabase(data, databaseUrl);
  const file = sqliteFileIn(data);
  return existsSync(file) ? (await import('../store/sqlite')).inspectSqlite(file) : undefined;
}

function missing({ data, databaseUrl }: Settings): Finding {
  const place = databaseUrl ? 'The database at DOCKET_DATABASE_URL' : resolve(data);
  return fault(
    `${place} holds no Docket installation.`,
    'Give this command the same settings as the server. A first "docket serve" creates one.',
  );
}

/** Returns whether the other checks can read it. */
async function* checkSchema(sql: Connection, settings: Settings): AsyncGenerator<Finding, boolean> {
  if ((await tablesIn(sql)).length === 0) {
    yield missing(settings);
    return false;
  }
  const [damage, ...more] = await damageIn(sql);
  if (damage) yield fault(`It is damaged: ${damage}. Further faults: ${more.length}.`, RESTORE);
  const version = await lastMigration(sql);
  if (version < LATEST_MIGRATION) {
    const text = `Its schema is at version ${version} of ${LATEST_MIGRATION}, so its contents were not checked.`;
    yield warning(text, 'Make a backup, and start the server, which upgrades it.');
  } else if (!damage) yield ok(`It reports no damage, and its schema is at version ${version}.`);
  return version === LATEST_MIGRATION;
}
