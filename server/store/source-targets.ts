import { hash } from 'node:crypto';
import type { Connection } from './database';
import { placesFor } from './places';

interface Item {
  readonly source: string;
  readonly key: string;
}

/** `key` is that of the item that had the document. */
export interface Release {
  readonly document: string;
  readonly key: string;
}

/** One would do. With thousands to a target, each deletion would have them all published again. */
const MAX_STIRRED = 20;

/** A file's path may be too long for an index. */
function markOf(target: string): string {
  return hash('sha1', target, 'base64url');
}

export function addTargets(
  sql: Connection,
  { source, key }: Item,
  targets: Iterable<string>,
): Promise<unknown> {
  const insert = 'INSERT INTO source_targets VALUES (?, ?, ?) ON CONFLICT DO NOTHING';
  return Promise.all(Array.from(targets, (it) => sql.run(insert, source, key, markOf(it))));
}

export async function removeTargets(sql: Connection, { source, key }: Item): Promise<void> {
  await sql.run('DELETE FROM source_targets WHERE source = ? AND key = ?', source, key);
}

export async function countTargets(sql: Connection, source: string): Promise<number> {
  const select = 'SELECT COUNT(*) AS count FROM source_targets WHERE source = ?';
  return (await sql.get<{ count: number }>(select, source))?.count ?? 0;
}

/** Whether any item of these sources publishes to it, apart from `besides`. */
export async function isTargeted(
  sql: Connection,
  sources: readonly string[],
  target: string,
  besides: Item,
): Promise<boolean> {
  const select = `SELECT 1 FROM source_targets WHERE source IN ${placesFor(sources)}
    AND target = ? AND (source <> ? OR key <> ?) LIMIT 1`;
  const row = await sql.get(select, ...sources, markOf(target), besides.source, besides.key);
  return row !== undefined;
}

export async function publishesTo(sql: Connection, item: Item, target: string): Promise<boolean> {
  const select = 'SELECT 1 FROM source_targets WHERE source = ? AND key = ? AND target = ?';
  return (await sql.get(select, item.source, item.key, markOf(target))) !== undefined;
}

/** Makes items that still publish to a target count as changed, so that it gets their values. */
export async function stirSharers(
  sql: Connection,
  sources: readonly string[],
  target: string,
): Promise<void> {
  await sql.run(
    `UPDATE source_items SET hash = '' WHERE (source, key) IN (SELECT source, key
      FROM source_targets WHERE source IN ${placesFor(sources)} AND target = ? LIMIT ${MAX_STIRRED})`,
    ...[...sources, markOf(target)],
  );
}

export async function addRelease(
  sql: Connection,
  { source, key }: Item,
  document: string,
): Promise<void> {
  const insert = 'INSERT INTO source_releases VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING';
  await sql.run(insert, source, document, markOf(document), key);
}

export async function removeRelease(
  sql: Connection,
  source: string,
  document: string,
): Promise<void> {
  await sql.run('DELETE FROM source_releases WHERE source = ? AND document = ?', source, document);
}

export function listReleases(
  sql: Connection,
  source: string,
  after: string,
  limit: number,
): Promise<Release[]> {
  return sql.all(
    `SELECT document, key FROM source_releases WHERE source = ? AND document > ?
      ORDER BY document LIMIT ?`,
    ...[source, after, limit],
  );
}

const NOT_TAKEN_OVER = `FROM source_releases r WHERE r.source = ? AND NOT EXISTS (
  SELECT 1 FROM source_targets t WHERE t.source = r.source AND t.target = r.target)`;

/** How many released documents no item has taken over. */
export async function countReleased(sql: Connection, source: string): Promise<number> {
  const row = await sql.get<{ count: number }>(
    `SELECT COUNT(*) AS count ${NOT_TAKEN_OVER}`,
    source,
  );
  return row?.count ?? 0;
}

/** The same, for each item that has released any, in order of key. */
export function releasedByItem(
  sql: Connection,
  source: string,
  after: string,
  limit: number,
): Promise<{ key: string; count: number }[]> {
  return sql.all(
    `SELECT r.key, COUNT(*) AS count ${NOT_TAKEN_OVER} AND r.key > ?
      GROUP BY r.key ORDER BY r.key LIMIT ?`,
    ...[source, after, limit],
  );
}
