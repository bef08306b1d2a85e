import type { Handled } from '#shared/model/job';
import type { Connection } from './database';
import { placesFor } from './places';

/** What a source remembers of an item. */
export interface ItemRecord {
  readonly key: string;
  /** Of the item, and of the rules that it met. */
  readonly hash: string;
  /** The last listing that had it. */
  readonly listing: number;
  readonly result: 'done' | 'excluded' | 'failed';
}

export interface Content {
  /** A hash of the rules that published it. */
  readonly recipe: string;
  readonly handled: Handled;
}

const SELECT = 'SELECT key, hash, listing, result FROM source_items WHERE source = ?';

export async function findItems(
  sql: Connection,
  source: string,
  keys: readonly string[],
): Promise<Map<string, ItemRecord>> {
  if (keys.length === 0) return new Map();
  const rows = await sql.all<ItemRecord>(
    `${SELECT} AND key IN ${placesFor(keys)}`,
    source,
    ...keys,
  );
  return new Map(rows.map((row) => [row.key, row]));
}

export async function markListed(
  sql: Connection,
  source: string,
  keys: readonly string[],
  listing: number,
): Promise<void> {
  if (keys.length === 0) return;
  const update = `UPDATE source_items SET listing = ? WHERE source = ? AND key IN ${placesFor(keys)}`;
  await sql.run(update, listing, source, ...keys);
}

export async function writeItem(sql: Connection, source: string, item: ItemRecord): Promise<void> {
  await sql.run(
    `INSERT INTO source_items VALUES (?, ?, ?, ?, ?) ON CONFLICT (source, key) DO UPDATE SET
      hash = excluded.hash, listing = excluded.listing, result = excluded.result`,
    ...[source, item.key, item.hash, item.listing, item.result],
  );
}

export async function removeItem(sql: Connection, source: string, key: string): Promise<void> {
  await sql.run('DELETE FROM source_items WHERE source = ? AND key = ?', source, key);
  await sql.run('DELETE FROM source_contents WHERE source = ? AND key = ?', source, key);
}

/** The items that neither this listing nor a later one has had, in order of key. */
export function missingItems(
  sql: Connection,
  source: string,
  listing: number,
  after: string,
  limit: number,
): Promise<ItemRecord[]> {
  const clauses = 'AND key > ? AND listing < ? ORDER BY key LIMIT ?';
  return sql.all(`${SELECT} ${clauses}`, source, after, listing, limit);
}

/** Counts the next `limit` items, so that no one statement takes long. */
export async function countItems(
  sql: Connection,
  source: string,
  listing: number,
  after: string,
  limit: number,
): Promise<{ total: number; missing: number; last: string | null }> {
  const row = await sql.get<{ total: number; missing: number; last: string | null }>(
    `SELECT COUNT(*) AS total, COUNT(CASE WHEN listing < ? THEN 1 END) AS missing, MAX(key) AS last
      FROM (${SELECT} AND key > ? ORDER BY key LIMIT ?) AS part`,
    ...[listing, source, after, limit],
  );
  return row ?? { total: 0, missing: 0, last: null };
}

export async function findContent(
  sql: Connection,
  source: string,
  key: string,
): Promise<Content | undefined> {
  const row = await sql.get<{ recipe: string; handled: string }>(
    'SELECT recipe, handled FROM source_contents WHERE source = ? AND key = ?',
    ...[source, key],
  );
  return row && { recipe: row.recipe, handled: JSON.parse(row.handled) };
}

export async function writeContent(
  sql: Connection,
  source: string,
  { recipe, handled }: Content,
): Promise<void> {
  await sql.run(
    `INSERT INTO source_contents VALUES (?, ?, ?, ?) ON CONFLICT (source, key) DO UPDATE SET
      recipe = excluded.recipe, handled = excluded.handled`,
    ...[source, handled.key, recipe, JSON.stringify(handled)],
  );
}
