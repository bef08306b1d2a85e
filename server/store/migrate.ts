import { randomUUID } from 'node:crypto';
import type { Database } from './database';
import { documentsUsersAndApps } from './migrations/0001-documents-users-and-apps';
import { queueAndSecrets } from './migrations/0002-queue-and-secrets';
import { schedulesAndTimers } from './migrations/0003-schedules-and-timers';
import { messagesAndNotifications } from './migrations/0004-messages-and-notifications';
import { draft } from './migrations/0005-draft';
import { files } from './migrations/0006-files';
import { visitors } from './migrations/0007-visitors';
import { devices } from './migrations/0008-devices';
import { savedFilters } from './migrations/0009-saved-filters';
import { signInAndAudit } from './migrations/0012-sign-in-and-audit';
import { servers } from './migrations/0013-servers';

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
  signInAndAudit,
  servers,
];

export function migrate(database: Database): Promise<void> {
  return database.transaction(async (sql) => {
    for (const statement of sql.dialect.lockSchema) await sql.run(statement);
    await sql.run('CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)');
    const applied = (await sql.all('SELECT number FROM migrations')).length;
    if (applied > MIGRATIONS.length) {
      throw new Error('A newer version of Docket has used this database. Upgrade to open it.');
    }
    for (const [index, migration] of MIGRATIONS.entries()) {
      if (index < applied) continue;
      for (const statement of migration(sql.dialect)) await sql.run(statement);
      await sql.run('INSERT INTO migrations VALUES (?)', index + 1);
    }
    if (applied === 0) {
      await sql.run('INSERT INTO head VALUES (?, 0, 0)', randomUUID().slice(0, 13));
    }
  });
}
