import type { RunRefusal } from '#shared/model/run';
import type { Connection } from './database';

export async function addRefusal(
  sql: Connection,
  run: string,
  position: number,
  { document, problem, trace }: RunRefusal,
): Promise<void> {
  const row = [run, position, document, JSON.stringify(problem), trace && JSON.stringify(trace)];
  await sql.run('INSERT INTO run_refusals VALUES (?, ?, ?, ?, ?)', ...row);
}

/** Positions count from 0 without gaps. */
export async function refusalsOf(
  sql: Connection,
  run: string,
  from: number,
  limit: number,
): Promise<RunRefusal[]> {
  const rows = await sql.all<{ document: string; problem: string; trace: string | null }>(
    `SELECT document, problem, trace FROM run_refusals WHERE run = ? AND position >= ?
      ORDER BY position LIMIT ?`,
    ...[run, from, limit],
  );
  return rows.map(({ document, problem, trace }) => ({
    document,
    problem: JSON.parse(problem),
    trace: trace && JSON.parse(trace),
  }));
}

export async function clearRefusals(sql: Connection, run: string): Promise<void> {
  await sql.run('DELETE FROM run_refusals WHERE run = ?', run);
}
