import type { HistoryEntry } from '#shared/model/history';
import type { Connection } from './database';

export async function addHistory(
  sql: Connection,
  id: string,
  { command, ...entry }: HistoryEntry & { command?: string },
): Promise<void> {
  const row = [id, entry.version, JSON.stringify(entry), entry.at, command ?? null];
  await sql.run('INSERT INTO history VALUES (?, ?, ?, ?, ?)', ...row);
}

async function select(
  sql: Connection,
  id: string,
  condition: string,
  value: string | number,
): Promise<HistoryEntry[]> {
  const rows = await sql.all<{ entry: string }>(
    `SELECT entry FROM history WHERE document = ? AND ${condition} ORDER BY version`,
    ...[id, value],
  );
  return rows.map(({ entry }) => JSON.parse(entry));
}

/** Oldest first, and unmasked. */
export function historySince(
  sql: Connection,
  id: string,
  version: number,
): Promise<HistoryEntry[]> {
  return select(sql, id, 'version > ?', version);
}

/** By time, which unlike a version means the same before and after a restore. */
export function historyAfter(sql: Connection, id: string, time: string): Promise<HistoryEntry[]> {
  return select(sql, id, 'at > ?', time);
}

/** The last command of a device that changed a document. */
export async function lastCommandOn(sql: Connection, id: string): Promise<string | undefined> {
  const row = await sql.get<{ command: string }>(
    `SELECT command FROM history WHERE document = ? AND command IS NOT NULL
      ORDER BY version DESC LIMIT 1`,
    id,
  );
  return row?.command;
}
