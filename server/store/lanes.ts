import type { Connection } from './database';
import { READY, updateRun } from './runs';

/** Holding this lane holds the whole queue. */
export const WHOLE_QUEUE = '*';

export function laneOfProcess(name: string): string {
  return `process ${name}`;
}

export async function heldProcesses(sql: Connection): Promise<string[]> {
  const rows = await sql.all<{ lane: string }>(
    'SELECT lane FROM holds WHERE lane <> ? ORDER BY lane',
    WHOLE_QUEUE,
  );
  return rows.map(({ lane }) => lane.slice(laneOfProcess('').length));
}

export async function isHeld(sql: Connection, lane: string): Promise<boolean> {
  return (await sql.get('SELECT 1 FROM holds WHERE lane = ?', lane)) !== undefined;
}

export async function setHold(sql: Connection, lane: string, hold: boolean): Promise<void> {
  await sql.run('DELETE FROM holds WHERE lane = ?', lane);
  if (hold) await sql.run('INSERT INTO holds VALUES (?)', lane);
  await advanceLane(sql, lane);
}

interface Place {
  readonly id: string;
  readonly priority: number;
}

function firstIn(
  sql: Connection,
  lane: string,
  state: string,
  ready: number,
): Promise<Place | undefined> {
  return sql.get(
    `SELECT id, priority FROM runs WHERE lane = ? AND finished_at IS NULL AND state = ? AND ready = ?
      ORDER BY priority DESC, seq LIMIT 1`,
    ...[lane, state, ready],
  );
}

/** Follows every change to a lane: just its first run is ready, unless it is held or busy. */
export async function advanceLane(sql: Connection, lane: string): Promise<void> {
  const [current, waiting] = await Promise.all([
    firstIn(sql, lane, 'pending', READY.yes),
    firstIn(sql, lane, 'pending', READY.no),
  ]);
  if (!current && !waiting) return;
  const obstacles = await Promise.all([isHeld(sql, lane), firstIn(sql, lane, 'sent', READY.no)]);
  const isStopped = obstacles.some(Boolean);
  const isOvertaken = waiting && (!current || waiting.priority > current.priority);
  if (current && (isStopped || isOvertaken)) await updateRun(sql, current.id, { ready: READY.no });
  if (isOvertaken && !isStopped) await updateRun(sql, waiting.id, { ready: READY.yes });
}
