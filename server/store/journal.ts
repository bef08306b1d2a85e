import type { Connection } from './database';

/** An effect that has happened, so that its run can be repeated without repeating it. */
export interface JournalEntry {
  readonly run: string;
  readonly effect: string;
  /** A keyed hash. */
  readonly request: string;
  /** Sealed. */
  readonly answer: string;
  /** The run's `NOW()` at the time. */
  readonly at: string;
}

export function findEffect(
  sql: Connection,
  run: string,
  effect: string,
): Promise<JournalEntry | undefined> {
  return sql.get('SELECT * FROM journal WHERE run = ? AND effect = ?', run, effect);
}

/** Only a call has an answer: the other entries are of tasks that were queued at once. */
export async function hasMadeCall(sql: Connection, run: string): Promise<boolean> {
  return (await sql.get("SELECT 1 FROM journal WHERE run = ? AND answer <> ''", run)) !== undefined;
}

/** False if it was there already. */
export async function addEffect(sql: Connection, entry: JournalEntry): Promise<boolean> {
  const { run, effect, request, answer, at } = entry;
  const insert = 'INSERT INTO journal VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING';
  return (await sql.run(insert, run, effect, request, answer, at)) > 0;
}

export async function clearJournal(sql: Connection, run: string): Promise<void> {
  await sql.run('DELETE FROM journal WHERE run = ?', run);
}

/** Clears the journal of every run whose id starts so. */
export async function clearJournals(sql: Connection, prefix: string): Promise<void> {
  await sql.run('DELETE FROM journal WHERE run >= ? AND run < ?', prefix, `${prefix}~`);
}
