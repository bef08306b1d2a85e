import type { Connection } from './database';

/** A Yjs update of the draft. Applying one twice, or out of order, does no harm. */
export interface DraftUpdate {
  readonly seq: number;
  readonly bytes: Uint8Array;
}

export function draftUpdatesSince(sql: Connection, seq: number): Promise<DraftUpdate[]> {
  return sql.all('SELECT seq, bytes FROM draft_updates WHERE seq > ? ORDER BY seq', seq);
}

export async function addDraftUpdate(sql: Connection, { seq, bytes }: DraftUpdate): Promise<void> {
  await sql.run('INSERT INTO draft_updates VALUES (?, ?)', seq, bytes);
}

export async function countDraftUpdates(sql: Connection): Promise<number> {
  const row = await sql.get<{ count: number }>('SELECT COUNT(*) AS count FROM draft_updates');
  return row?.count ?? 0;
}

export async function clearDraftUpdates(sql: Connection): Promise<void> {
  await sql.run('DELETE FROM draft_updates');
}
