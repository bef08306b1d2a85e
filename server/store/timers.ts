import type { Connection } from './database';

/** One action's timer for one document. */
export interface TimerRecord {
  readonly name: string;
  readonly document: string;
  readonly basis: string;
  readonly due: number;
}

type Key = Pick<TimerRecord, 'name' | 'document'>;

/** A timer that has fired on this basis stays fired. */
export async function armTimer(sql: Connection, timer: TimerRecord): Promise<void> {
  const { name, document, basis, due } = timer;
  await sql.run(
    `INSERT INTO timers VALUES (?, ?, ?, ?, 0) ON CONFLICT (name, document) DO UPDATE
      SET basis = excluded.basis,
        due = CASE WHEN excluded.due > timers.earliest THEN excluded.due ELSE timers.earliest END
      WHERE timers.due IS NOT NULL OR timers.basis IS DISTINCT FROM excluded.basis`,
    ...[name, document, basis, due],
  );
}

export async function stopTimer(sql: Connection, { name, document }: Key): Promise<void> {
  const update = 'UPDATE timers SET basis = NULL, due = NULL WHERE name = ? AND document = ?';
  await sql.run(update, name, document);
}

export async function markFired(sql: Connection, key: Key, earliest: number): Promise<void> {
  const update = 'UPDATE timers SET due = NULL, earliest = ? WHERE name = ? AND document = ?';
  await sql.run(update, earliest, key.name, key.document);
}

export async function removeTimer(sql: Connection, { name, document }: Key): Promise<void> {
  await sql.run('DELETE FROM timers WHERE name = ? AND document = ?', name, document);
}

export async function removeTimers(sql: Connection, name: string): Promise<void> {
  await sql.run('DELETE FROM timers WHERE name = ?', name);
}

/** Those that are armed, the soonest first. */
export function firstTimers(sql: Connection, name: string, limit: number): Promise<TimerRecord[]> {
  return sql.all(
    `SELECT name, document, basis, due FROM timers WHERE name = ? AND due IS NOT NULL
      ORDER BY due LIMIT ?`,
    ...[name, limit],
  );
}
