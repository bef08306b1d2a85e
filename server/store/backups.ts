import type { BackupSummary } from '#shared/model/backup';
import type { Connection } from './database';

const SELECT = `SELECT id, state, started_by AS "startedBy", started_at AS "startedAt", bytes, note
  FROM backups`;

/** More than this many are of interest to nobody. */
const MAX_LISTED = 30;

export function recentBackups(sql: Connection): Promise<BackupSummary[]> {
  return sql.all(`${SELECT} ORDER BY id DESC LIMIT ${MAX_LISTED}`);
}

export function runningBackup(
  sql: Connection,
): Promise<{ id: string; seenAt: string } | undefined> {
  return sql.get(`SELECT id, seen_at AS "seenAt" FROM backups WHERE state = 'running'`);
}

export async function lastBackupStart(sql: Connection): Promise<string | undefined> {
  const row = await sql.get<{ at: string | null }>('SELECT MAX(started_at) AS at FROM backups');
  return row?.at ?? undefined;
}

export async function addBackup(
  sql: Connection,
  { id, startedBy, startedAt }: Pick<BackupSummary, 'id' | 'startedBy' | 'startedAt'>,
): Promise<void> {
  const row = [id, startedBy, startedAt, startedAt];
  await sql.run("INSERT INTO backups VALUES (?, 'running', ?, ?, ?, NULL, NULL)", ...row);
  await sql.run(`DELETE FROM backups
    WHERE id NOT IN (SELECT id FROM backups ORDER BY id DESC LIMIT ${MAX_LISTED})`);
}

export async function touchBackup(sql: Connection, id: string, at: string): Promise<void> {
  await sql.run('UPDATE backups SET seen_at = ? WHERE id = ?', at, id);
}

export async function endBackup(
  sql: Connection,
  { id, state, bytes, note }: Pick<BackupSummary, 'id' | 'state' | 'bytes' | 'note'>,
): Promise<void> {
  const text = 'UPDATE backups SET state = ?, bytes = ?, note = ? WHERE id = ?';
  await sql.run(text, state, bytes, note, id);
}

/** A backup holds itself as running. */
export async function dropRunningBackups(sql: Connection): Promise<void> {
  await sql.run("DELETE FROM backups WHERE state = 'running'");
}
