import type { HistoryEntry } from '#shared/model/history';
import type { Connection } from './database';
import { inPages, PAGE_BYTES } from './sizes';

export async function addHistory(
  sql: Connection,
  id: string,
  { command, ...entry }: HistoryEntry & { command?: string },
): Promise<void> {
  const row = [id, entry.version, JSON.stringify(entry), entry.at, command ?? null];
  await sql.run('INSERT INTO history VALUES (?, ?, ?, ?, ?)', ...row);
}

/** How much of a document's latest history a run gets to see. */
const RECENT_BYTES = 4 * PAGE_BYTES;

function sizesOf(
  sql: Connection,
  id: string,
  condition: string,
  value: string | number,
): Promise<{ version: number; bytes: number }[]> {
  return sql.all(
    `SELECT version, octet_length(entry) AS bytes FROM history
      WHERE document = ? AND ${condition} ORDER BY version`,
    ...[id, value],
  );
}

async function between(
  sql: Connection,
  id: string,
  first: number,
  last: number,
): Promise<HistoryEntry[]> {
  const rows = await sql.all<{ entry: string }>(
    'SELECT entry FROM history WHERE document = ? AND version BETWEEN ? AND ? ORDER BY version',
    ...[id, first, last],
  );
  return rows.map(({ entry }) => JSON.parse(entry));
}

async function* select(...choice: Parameters<typeof sizesOf>): AsyncIterable<HistoryEntry> {
  const [sql, id] = choice;
  for (const { first, last } of inPages(await sizesOf(...choice))) {
    yield* await between(sql, id, first.version, last.version);
  }
}

/** Oldest first, and unmasked. It is read a page at a time, since nothing bounds it (G12). */
export function historyThrough(
  sql: Connection,
  id: string,
  version = 2 ** 31 - 1,
): AsyncIterable<HistoryEntry> {
  return select(sql, id, 'version <= ?', version);
}

/** Oldest first. Of a very large history, only the latest entries. */
export async function historySince(
  sql: Connection,
  id: string,
  version: number,
): Promise<HistoryEntry[]> {
  const sizes = await sizesOf(sql, id, 'version > CAST(? AS BIGINT)', version);
  const [recent] = inPages(sizes.reverse(), RECENT_BYTES);
  return recent ? between(sql, id, recent.last.version, recent.first.version) : [];
}

/** By time, which unlike a version means the same before and after a restore. */
export async function firstEntryAfter(
  sql: Connection,
  id: string,
  time: string,
  counts: (entry: HistoryEntry) => boolean = () => true,
): Promise<HistoryEntry | undefined> {
  for await (const entry of select(sql, id, 'at > ?', time)) if (counts(entry)) return entry;
  return undefined;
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
