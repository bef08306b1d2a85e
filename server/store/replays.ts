import type { Obstacle } from '#shared/model/backup';
import type { Answered } from '#shared/model/command';
import type { Connection, Parameter } from './database';

export interface ReplayRecord {
  readonly id: string;
  /** Sorts as the commands were first committed. */
  readonly place: string;
  readonly obstacle: Obstacle;
  /** The command that has to come first. */
  readonly awaits: string | null;
  readonly offer: Answered;
}

async function select(
  sql: Connection,
  clauses: string,
  ...parameters: Parameter[]
): Promise<ReplayRecord[]> {
  const text = `SELECT * FROM replays r ${clauses}`;
  const rows = await sql.all<Omit<ReplayRecord, 'offer'> & { offer: string }>(text, ...parameters);
  return rows.map((row) => ({ ...row, offer: JSON.parse(row.offer) }));
}

export async function findReplay(sql: Connection, id: string): Promise<ReplayRecord | undefined> {
  return (await select(sql, 'WHERE id = ?', id))[0];
}

export function firstReplays(sql: Connection, limit: number): Promise<ReplayRecord[]> {
  return select(sql, 'ORDER BY place LIMIT ?', limit);
}

export async function countReplays(sql: Connection): Promise<number> {
  return (
    (
      await sql.get<{ count: number }>(
        'SELECT COUNT(*) AS count FROM replays JOIN inbox USING (id)',
      )
    )?.count ?? 0
  );
}

/** A command is dealt with once it has a verdict, or once a person has settled its entry. */
function dealtWith(id: string): string {
  return `(EXISTS (SELECT 1 FROM receipts WHERE id = ${id})
    OR EXISTS (SELECT 1 FROM inbox WHERE id = ${id} AND settled_by IS NOT NULL))`;
}

export async function isDealtWith(sql: Connection, id: string): Promise<boolean> {
  return (await sql.get(`SELECT 1 WHERE ${dealtWith('?')}`, id, id)) !== undefined;
}

/** The next after a place that no longer waits for anything, or has the obstacle given. */
export async function nextReplay(
  sql: Connection,
  after: string,
  obstacle: Obstacle | null,
): Promise<ReplayRecord | undefined> {
  const clauses = `WHERE place > ? AND (obstacle = ? OR ${dealtWith('r.awaits')})
    ORDER BY place LIMIT 1`;
  return (await select(sql, clauses, after, obstacle))[0];
}

export async function writeReplay(sql: Connection, record: ReplayRecord): Promise<void> {
  const { id, place, obstacle, awaits, offer } = record;
  await sql.run(
    `INSERT INTO replays VALUES (?, ?, ?, ?, ?)
      ON CONFLICT (id) DO UPDATE SET obstacle = excluded.obstacle, awaits = excluded.awaits`,
    ...[id, place, obstacle, awaits, JSON.stringify(offer)],
  );
}

export async function removeReplay(sql: Connection, id: string): Promise<void> {
  await sql.run('DELETE FROM replays WHERE id = ?', id);
}
