import type { HistoryEntry } from '#shared/model/history';
import type { Connection } from './database';

export async function addHistory(sql: Connection, id: string, entry: HistoryEntry): Promise<void> {
  await sql.run('INSERT INTO history VALUES (?, ?, ?)', id, entry.version, JSON.stringify(entry));
}

/** Oldest first, and unmasked. */
export async function historySince(
  sql: Connection,
  id: string,
  version: number,
): Promise<HistoryEntry[]> {
  const rows = await sql.all<{ entry: string }>(
    'SELECT entry FROM history WHERE document = ? AND version > ? ORDER BY version',
    ...[id, version],
  );
  return rows.map(({ entry }) => JSON.parse(entry));
}
