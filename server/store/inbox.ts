import type { InboxEntry } from '#shared/model/inbox';
import type { Connection } from './database';

/** A settled entry is kept, so that its user's other devices hear that it is settled. */
export interface InboxRecord {
  readonly entry: InboxEntry;
  readonly seq: number;
  readonly settledBy: string | null;
}

async function select(
  sql: Connection,
  conditions: string,
  ...parameters: (string | number)[]
): Promise<InboxRecord[]> {
  const rows = await sql.all<Omit<InboxRecord, 'entry'> & { entry: string }>(
    `SELECT entry, seq, settled_by AS "settledBy" FROM inbox WHERE ${conditions}`,
    ...parameters,
  );
  return rows.map((row) => ({ ...row, entry: JSON.parse(row.entry) }));
}

export async function findEntry(sql: Connection, id: string): Promise<InboxRecord | undefined> {
  return (await select(sql, 'id = ?', id))[0];
}

/** A reader at 0 has no entries, and so needs no news of settled ones. */
export function entriesSince(sql: Connection, user: string, seq: number): Promise<InboxRecord[]> {
  const open = seq === 0 ? 'AND settled_by IS NULL' : '';
  return select(sql, `username = ? AND seq > ? ${open} ORDER BY seq`, user, seq);
}

/** Everyone's, oldest first. */
export function openEntries(sql: Connection, after: number, limit: number): Promise<InboxRecord[]> {
  return select(sql, 'settled_by IS NULL AND seq > ? ORDER BY seq LIMIT ?', after, limit);
}

export async function writeEntry(sql: Connection, record: InboxRecord): Promise<void> {
  const { entry, seq, settledBy } = record;
  await sql.run(
    `INSERT INTO inbox VALUES (?, ?, ?, ?, ?)
      ON CONFLICT (id) DO UPDATE SET seq = excluded.seq, settled_by = excluded.settled_by,
      entry = excluded.entry`,
    ...[entry.id, entry.user, seq, settledBy, JSON.stringify(entry)],
  );
}
