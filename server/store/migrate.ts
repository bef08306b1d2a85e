import { Refusal } from '#shared/model/problem';
import type { Connection, Database } from './database';
import { newEpoch } from './head';
import { documentsUsersAndApps } from './migrations/0001-documents-users-and-apps';
import { queueAndSecrets } from './migrations/0002-queue-and-secrets';
import { schedulesAndTimers } from './migrations/0003-schedules-and-timers';
import { messagesAndNotifications } from './migrations/0004-messages-and-notifications';
import { draft } from './migrations/0005-draft';
import { files } from './migrations/0006-files';
import { visitors } from './migrations/0007-visitors';
import { devices } from './migrations/0008-devices';
import { savedFilters } from './migrations/0009-saved-filters';
import { sqlTriggers } from './migrations/0010-sql-triggers';
import { sources } from './migrations/0011-sources';
import { signInAndAudit } from './migrations/0012-sign-in-and-audit';
import { servers } from './migrations/0013-servers';
import { backupsAndRestores } from './migrations/0014-backups-and-restores';

/** A released migration never changes: a new one is added at the end. */
const MIGRATIONS = [
  documentsUsersAndApps,
  queueAndSecrets,
  schedulesAndTimers,
  messagesAndNotifications,
  draft,
  files,
  visitors,
  devices,
  savedFilters,
  sqlTriggers,
  sources,
  signInAndAudit,
  servers,
  backupsAndRestores,
];

export const LATEST_MIGRATION = MIGRATIONS.length;

export class NewerSchema extends Refusal {
  constructor() {
    super('conflict', 'A newer version of Docket has used this database. Upgrade to open it.');
  }
}

export function migrate(database: Database): Promise<void> {
  return database.transaction((sql) => migrateTo(sql, LATEST_MIGRATION));
}

export async function migrateTo(sql: Connection, last: number): Promise<void> {
  for (const statement of sql.dialect.lockSchema) await sql.run(statement);
  await sql.run('CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)');
  const applied = await lastMigration(sql);
  for (const [index, migration] of MIGRATIONS.slice(0, last).entries()) {
    if (index < applied) continue;
    for (const statement of migration(sql.dialect)) await sql.run(statement);
    await sql.run('INSERT INTO migrations VALUES (?)', index + 1);
  }
  if (applied === 0) await sql.run('INSERT INTO head VALUES (?, 0, 0)', newEpoch());
}

export async function lastMigration(sql: Connection): Promise<number> {
  const applied = (await sql.all('SELECT number FROM migrations')).length;
  if (applied <= LATEST_MIGRATION) return applied;
  throw new NewerSchema();
}

/** Docket's own tables, but for `migrations`. Each comes after those that it refers to. */
export async function tablesIn(sql: Connection): Promise<string[]> {
  const present = await sql.all<{ name: string }>(sql.dialect.tables);
  return MIGRATIONS.flatMap((migration) => migration(sql.dialect))
    .flatMap((statement) => /^CREATE TABLE (\w+)/.exec(statement)?.[1] ?? [])
    .filter((table) => present.some(({ name }) => name === table));
}
