import type { Connection } from './database';

// A claim says that a run has begun to call out about a document, and has not yet committed.
// It is the part of a lease that outlives a crash.

/** False if another run's claim is still there. */
export async function claim(sql: Connection, document: string, run: string): Promise<boolean> {
  await sql.run('INSERT INTO claims VALUES (?, ?) ON CONFLICT DO NOTHING', document, run);
  const held = await sql.get<{ run: string }>(
    'SELECT run FROM claims WHERE document = ?',
    document,
  );
  return held?.run === run;
}

export async function dropClaim(sql: Connection, document: string): Promise<void> {
  await sql.run('DELETE FROM claims WHERE document = ?', document);
}
