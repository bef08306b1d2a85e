import type { Restore, WithheldRun } from '#shared/model/backup';
import type { Document } from '#shared/model/document';
import type { Connection } from './database';

interface RestoreRow {
  readonly at: string;
  readonly backup_at: string;
  readonly is_replaying: number;
  readonly is_withholding: number;
}

export async function lastRestore(sql: Connection): Promise<Restore | undefined> {
  const row = await sql.get<RestoreRow>('SELECT * FROM restores');
  if (!row) return undefined;
  const [isReplaying, isWithholding] = [row.is_replaying === 1, row.is_withholding === 1];
  return { at: row.at, backupAt: row.backup_at, isReplaying, isWithholding };
}

/** Runs that the backup has as unfinished may have been done since. */
export async function recordRestore(
  sql: Connection,
  { at, backupAt, isReplaying }: Omit<Restore, 'isWithholding'>,
): Promise<void> {
  await sql.run('DELETE FROM restores');
  await sql.run('INSERT INTO restores VALUES (?, ?, ?, 1)', at, backupAt, Number(isReplaying));
  await sql.run(`INSERT INTO withheld_roots
    SELECT DISTINCT COALESCE(root, id) FROM runs WHERE finished_at IS NULL ON CONFLICT DO NOTHING`);
  await sql.run('DELETE FROM withheld_runs WHERE is_open = 0');
}

export async function isWithholding(sql: Connection): Promise<boolean> {
  return (await lastRestore(sql))?.isWithholding ?? false;
}

export async function endWithholding(sql: Connection): Promise<void> {
  await sql.run('UPDATE restores SET is_withholding = 0');
}

export async function withholdRoot(sql: Connection, root: string): Promise<void> {
  await sql.run('INSERT INTO withheld_roots VALUES (?) ON CONFLICT DO NOTHING', root);
}

/** A run is stopped only once, so that to retry it is to release it. */
export async function mustWithhold(sql: Connection, run: string, root: string): Promise<boolean> {
  const found = await sql.get(
    `SELECT 1 FROM restores
      WHERE (is_withholding = 1 OR EXISTS (SELECT 1 FROM withheld_roots WHERE root = ?))
      AND NOT EXISTS (SELECT 1 FROM withheld_runs WHERE run = ?)`,
    ...[root, run],
  );
  return found !== undefined;
}

export async function addWithheld(sql: Connection, run: string): Promise<void> {
  await sql.run('INSERT INTO withheld_runs VALUES (?, 1) ON CONFLICT DO NOTHING', run);
}

export async function closeWithheld(sql: Connection, run: string): Promise<void> {
  await sql.run('UPDATE withheld_runs SET is_open = 0 WHERE run = ?', run);
}

const OPEN = 'FROM withheld_runs w JOIN runs r ON r.id = w.run WHERE w.is_open = 1';

export async function hasWithheld(sql: Connection): Promise<boolean> {
  return (await sql.get(`SELECT 1 ${OPEN} LIMIT 1`)) !== undefined;
}

export async function countWithheld(sql: Connection): Promise<number> {
  return (await sql.get<{ count: number }>(`SELECT COUNT(*) AS count ${OPEN}`))?.count ?? 0;
}

/** Oldest first. */
export function withheldRuns(sql: Connection, limit: number): Promise<WithheldRun[]> {
  return sql.all(
    `SELECT r.id, r.label, r.created_at AS "createdAt", r.type, r.document ${OPEN}
      ORDER BY r.seq LIMIT ?`,
    limit,
  );
}

export async function writeStray(sql: Connection, user: string, copy: Document): Promise<void> {
  await sql.run(
    `INSERT INTO strays VALUES (?, ?, ?)
      ON CONFLICT (document, username) DO UPDATE SET content = excluded.content`,
    ...[copy.id, user, JSON.stringify(copy)],
  );
}

/** In order of document. */
export async function* allStrays(sql: Connection): AsyncIterable<{ user: string; copy: Document }> {
  for (let after = ['', '']; ;) {
    const rows = await sql.all<{ document: string; username: string; content: string }>(
      'SELECT * FROM strays WHERE (document, username) > (?, ?) ORDER BY document, username LIMIT 50',
      ...after,
    );
    if (rows.length === 0) return;
    for (const { document, username, content } of rows) {
      after = [document, username];
      yield { user: username, copy: JSON.parse(content) };
    }
  }
}

export async function clearStrays(sql: Connection): Promise<void> {
  await sql.run('DELETE FROM strays');
}
