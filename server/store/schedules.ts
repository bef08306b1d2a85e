import type { Connection } from './database';

/** Where a schedule stands. Times are in milliseconds. */
export interface ScheduleRecord {
  readonly name: string;
  /** When it was published. */
  readonly start: number;
  /** Every time up to this one has been claimed. */
  readonly checked: number;
  readonly due: number | null;
  /** The last run that it queued. */
  readonly run: string | null;
}

export function allSchedules(sql: Connection): Promise<ScheduleRecord[]> {
  return sql.all('SELECT * FROM schedules ORDER BY due');
}

export async function writeSchedule(sql: Connection, record: ScheduleRecord): Promise<void> {
  const { name, start, checked, due, run } = record;
  await removeSchedule(sql, name);
  await sql.run('INSERT INTO schedules VALUES (?, ?, ?, ?, ?)', name, start, checked, due, run);
}

export async function removeSchedule(sql: Connection, name: string): Promise<void> {
  await sql.run('DELETE FROM schedules WHERE name = ?', name);
}
