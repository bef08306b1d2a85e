import type { InboxEntry } from '#shared/model/inbox';
import type { Connection } from './database';
import { inPages } from './sizes';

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

export interface InboxPage {
  readonly records: InboxRecord[];
  /** Set if more follow, to the point that the next page starts after. */
  readonly next?: number;
}

const PAGE_ENTRIES = 500;

/** An entry holds whatever was sent, even if that was refused for its size (G12). */
async function pageOf(
  sql: Connection,
  conditions: string,
  ...parameters: (string | number)[]
): Promise<InboxPage> {
  const sizes = await sql.all<{ seq: number; bytes: number }>(
    `SELECT seq, octet_length(entry) AS bytes FROM inbox WHERE ${conditions}
      ORDER BY seq LIMIT ${PAGE_ENTRIES + 1}`,
    ...parameters,
  );
  const [page] = inPages(sizes.slice(0, PAGE_ENTRIES));
  if (!page) return { records: [] };
  const { seq } = page.last;
  const records = await select(sql, `${conditions} AND seq <= ? ORDER BY seq`, ...parameters, seq);
  return { records, next: page.last === sizes.at(-1) ? undefined : seq };
}

/** A reader at 0 has no entries, and so needs no news of settled ones. */
export function entriesSince(sql: Connection, user: string, seq: number): Promise<InboxPage> {
  const open = seq === 0 ? 'AND settled_by IS NULL' : '';
  return pageOf(sql, `username = ? AND seq > ? ${open}`, user, seq);
}

/** Everyone's, oldest first. */
export function openEntries(sql: Connection, after: number): Promise<InboxPage> {
  return pageOf(sql, 'settled_by IS NULL AND seq > ?', after);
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
