import { hash } from 'node:crypto';
import type { Connection } from './database';

interface Item {
  readonly source: string;
  readonly key: string;
}

/** `key` is that of the item whose sub job had the document. */
export interface Release {
  readonly document: string;
  readonly key: string;
}

/** What is stored of a document's id or a file's path. A path may be long, or hold a secret. */
export function markOf(target: string): string {
  return hash('sha1', target, 'base64url');
}

export function moveTargets(
  sql: Connection,
  { source, key }: Item,
  before: readonly string[],
  after: readonly string[],
): Promise<unknown> {
  const [had, has] = [new Set(before), new Set(after)];
  const remove = 'DELETE FROM source_targets WHERE source = ? AND target = ? AND key = ?';
  const add = 'INSERT INTO source_targets VALUES (?, ?, ?)';
  return Promise.all([
    ...before.filter((mark) => !has.has(mark)).map((mark) => sql.run(remove, source, mark, key)),
    ...after.filter((mark) => !had.has(mark)).map((mark) => sql.run(add, source, mark, key)),
  ]);
}

/** Whether any item of the source publishes to it, apart from the one with the key `besides`. */
export async function isTargeted(
  sql: Connection,
  source: string,
  target: string,
  besides = '',
): Promise<boolean> {
  const select =
    'SELECT 1 FROM source_targets WHERE source = ? AND target = ? AND key <> ? LIMIT 1';
  return (await sql.get(select, source, markOf(target), besides)) !== undefined;
}

export async function addRelease(
  sql: Connection,
  { source, key }: Item,
  document: string,
): Promise<void> {
  const insert = 'INSERT INTO source_releases VALUES (?, ?, ?) ON CONFLICT DO NOTHING';
  await sql.run(insert, source, document, key);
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
