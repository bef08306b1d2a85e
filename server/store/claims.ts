import type { Connection } from './database';

/**
 * Says that a run has begun to call out about a document, and has not yet committed. It is the
 * part of a lease that other servers see, and that outlives a crash. It then has no server.
 */
export interface Claim {
  readonly document: string;
  readonly server: string;
}

/** False if another run's claim is still there. */
export async function claim(sql: Connection, it: Claim, run: string): Promise<boolean> {
  const text = `INSERT INTO claims VALUES (?, ?, ?) ON CONFLICT (document)
    DO UPDATE SET server = excluded.server WHERE claims.run = excluded.run`;
  return (await sql.run(text, it.document, run, it.server)) > 0;
}

/** Leaves another server's alone. */
export async function dropClaim(sql: Connection, { document, server }: Claim): Promise<void> {
  const text = 'DELETE FROM claims WHERE document = ? AND (server = ? OR server IS NULL)';
  await sql.run(text, document, server);
}

export async function hasClaim(sql: Connection, run: string): Promise<boolean> {
  return (await sql.get('SELECT 1 FROM claims WHERE run = ?', run)) !== undefined;
}

export function heldClaims(sql: Connection): Promise<Claim[]> {
  return sql.all('SELECT document, server FROM claims WHERE server IS NOT NULL');
}

export async function abandonClaim(sql: Connection, { document, server }: Claim): Promise<void> {
  const text = 'UPDATE claims SET server = NULL WHERE document = ? AND server = ?';
  await sql.run(text, document, server);
}
