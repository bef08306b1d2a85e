import type { Connection } from './database';

/** Gives the number of failures in a row, this one included. */
export async function extendStreak(sql: Connection, name: string): Promise<number> {
  await sql.run(
    'INSERT INTO streaks VALUES (?, 1) ON CONFLICT (name) DO UPDATE SET failures = streaks.failures + 1',
    name,
  );
  const row = await sql.get<{ failures: number }>('SELECT * FROM streaks WHERE name = ?', name);
  return row?.failures ?? 0;
}

export async function endStreak(sql: Connection, name: string): Promise<void> {
  await sql.run('DELETE FROM streaks WHERE name = ?', name);
}
