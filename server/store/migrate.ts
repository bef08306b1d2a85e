import { Refusal } from '#shared/model/problem';
import type { Connection, Database, Dialect } from './database';
import { lockHead, newEpoch } from './head';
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

export type Migration = (dialect: Dialect) => string[];

/** A released migration never changes: a new one is added at the end. */
export const MIGRATIONS: readonly Migration[] = [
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

/** In one transaction, so that a failure leaves the database as the last release had it. */
export function migrate(database: Database, migrations = MIGRATIONS): Promise<void> {
  return database.transaction((sql) => migrateTo(sql, migrations.length, migrations));
}

export async function migrateTo(
  sql: Connection,
  last: number,
  migrations = MIGRATIONS,
): Promise<void> {
  for (const statement of sql.dialect.lockSchema) await sql.run(statement);
  const applied = await lastMigration(sql, migrations.length);
  if (applied >= last) return;
  // A server of the last release may still be running. It waits here, and then finds the new number.
  if (applied > 0) await lockHead(sql);
  for (const [index, migration] of migrations.slice(applied, last).entries()) {
    try {
      for (const statement of migration(sql.dialect)) await sql.run(statement);
    } catch (error) {
      const message = `Migration ${applied + index + 1} failed, and the database is as it was.`;
      throw new Refusal('failed', `${message} ${(error as Error).message}`);
    }
  }
  if (applied > 0) await sql.run('UPDATE head SET migration = ?', last);
  else await sql.run('INSERT INTO head VALUES (?, 0, 0, ?)', newEpoch(), last);
}

/** 0 for an empty database. Refuses one that is beyond `known`. */
export async function lastMigration(sql: Connection, known = LATEST_MIGRATION): Promise<number> {
  if (!(await tablesIn(sql)).includes('head')) return 0;
  const head = await sql.get<{ migration: number }>('SELECT migration FROM head');
  if (!head) throw new Error('The database has lost the row that says which schema it has.');
  if (head.migration > known) throw new NewerSchema();
  return head.migration;
}

/** Docket's own tables. Each comes after those that it refers to. */
export async function tablesIn(sql: Connection): Promise<string[]> {
  const present = await sql.all<{ name: string }>(sql.dialect.tables);
  return MIGRATIONS.flatMap((migration) => migration(sql.dialect))
    .flatMap((statement) => /^CREATE TABLE (\w+)/.exec(statement)?.[1] ?? [])
    .filter((table) => present.some(({ name }) => name === table));
}
