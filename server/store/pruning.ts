import type { RunState } from '#shared/model/run';
import type { Connection } from './database';

// Each of these removes one small batch, and resolves with whether it removed anything.

const BATCH = 200;

/** Looks only at the runs that arrived first, which spares every commit one more index. */
export async function pruneRuns(
  sql: Connection,
  state: RunState,
  before: string,
): Promise<boolean> {
  const old = `SELECT id FROM (
    SELECT id, finished_at FROM runs WHERE state = ? ORDER BY seq LIMIT ${BATCH}
  ) AS oldest WHERE finished_at < ?`;
  const refusals = await sql.run(
    `DELETE FROM run_refusals WHERE (run, position) IN (
      SELECT run, position FROM run_refusals WHERE run IN (${old}) LIMIT ${BATCH})`,
    ...[state, before],
  );
  const documents = await sql.run(
    `DELETE FROM run_documents WHERE (run, id) IN (
      SELECT run, id FROM run_documents WHERE run IN (${old}) LIMIT ${BATCH})`,
    ...[state, before],
  );
  if (refusals === BATCH || documents === BATCH) return true;
  return (await sql.run(`DELETE FROM runs WHERE id IN (${old})`, state, before)) > 0;
}

export async function pruneJournal(sql: Connection, before: string): Promise<boolean> {
  const old = `SELECT run, effect FROM journal WHERE at < ? LIMIT ${BATCH}`;
  return (await sql.run(`DELETE FROM journal WHERE (run, effect) IN (${old})`, before)) > 0;
}

export async function pruneBudgets(sql: Connection, before: string): Promise<boolean> {
  const old = `SELECT root FROM budgets WHERE at < ? LIMIT ${BATCH}`;
  return (await sql.run(`DELETE FROM budgets WHERE root IN (${old})`, before)) > 0;
}

/** When the oldest run was queued that is still to run, or could be retried. */
export async function oldestOpenRun(sql: Connection): Promise<string | undefined> {
  const row = await sql.get<{ at: string | null }>(
    "SELECT MIN(created_at) AS at FROM runs WHERE state IN ('pending', 'sent', 'error', 'cancelled') AND started_at IS NOT NULL",
  );
  return row?.at ?? undefined;
}
