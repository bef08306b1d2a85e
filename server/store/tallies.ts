import type { Connection } from './database';
import { placesFor } from './places';

/** How often something has happened in a window of time. */
export interface Tally {
  readonly id: string;
  readonly tally: number;
  readonly expiresAt: number;
}

export function findTallies(sql: Connection, ids: string[], now: number): Promise<Tally[]> {
  return sql.all(
    `SELECT id, tally, expires_at AS "expiresAt" FROM tallies
      WHERE expires_at > ? AND id IN ${placesFor(ids)}`,
    ...[now, ...ids],
  );
}

/** The first of each opens its window. */
export async function addToTallies(
  sql: Connection,
  ids: string[],
  { now, expiresAt }: { now: number; expiresAt: number },
): Promise<void> {
  await sql.run('DELETE FROM tallies WHERE expires_at <= ?', now);
  await sql.run(
    `INSERT INTO tallies VALUES ${ids.map(() => '(?, 1, ?)').join()}
      ON CONFLICT (id) DO UPDATE SET tally = tallies.tally + 1`,
    ...ids.flatMap((id) => [id, expiresAt]),
  );
}

export async function removeTallies(sql: Connection, ids: string[]): Promise<void> {
  await sql.run(`DELETE FROM tallies WHERE id IN ${placesFor(ids)}`, ...ids);
}
