import type { FailedItem } from '#shared/model/crawl';
import type { Connection } from './database';

/** An item that failed in its rules goes by its key. One that reached none goes by its place. */
export const FAILURE_IDS = {
  ofRelease: (document: string): string => `document ${document}`,
  ofKey: (key: string): string => `key ${key}`,
  ofPlace: (position: number): string => `place ${String(position).padStart(9, '0')}`,
};

/** The document, if the failure with this id is that of deleting a released one. */
export function releaseIn(id: string): string | undefined {
  const prefix = FAILURE_IDS.ofRelease('');
  return id.startsWith(prefix) ? id.slice(prefix.length) : undefined;
}

export async function writeFailure(
  sql: Connection,
  source: string,
  listing: number,
  failure: FailedItem,
): Promise<void> {
  await sql.run(
    `INSERT INTO source_failures VALUES (?, ?, ?, ?) ON CONFLICT (source, id) DO UPDATE SET
      listing = excluded.listing, failure = excluded.failure`,
    ...[source, failure.id, listing, JSON.stringify(failure)],
  );
}

export async function removeFailure(sql: Connection, source: string, id: string): Promise<void> {
  await sql.run('DELETE FROM source_failures WHERE source = ? AND id = ?', source, id);
}

/** The listing in which it was last seen to fail. */
export async function listingOfFailure(
  sql: Connection,
  source: string,
  id: string,
): Promise<number | undefined> {
  const select = 'SELECT listing FROM source_failures WHERE source = ? AND id = ?';
  return (await sql.get<{ listing: number }>(select, source, id))?.listing;
}

export async function renewFailure(
  sql: Connection,
  source: string,
  id: string,
  listing: number,
): Promise<void> {
  const update = 'UPDATE source_failures SET listing = ? WHERE source = ? AND id = ?';
  await sql.run(update, listing, source, id);
}

/** Forgets the faults of the listings before this one. */
export async function clearFaults(sql: Connection, source: string, listing: number): Promise<void> {
  const remove = "DELETE FROM source_failures WHERE source = ? AND id > 'place' AND listing < ?";
  await sql.run(remove, source, listing);
}

export async function listFailures(
  sql: Connection,
  source: string,
  after: string,
  limit: number,
): Promise<FailedItem[]> {
  const rows = await sql.all<{ failure: string }>(
    'SELECT failure FROM source_failures WHERE source = ? AND id > ? ORDER BY id LIMIT ?',
    ...[source, after, limit],
  );
  return rows.map(({ failure }) => JSON.parse(failure));
}

export async function countFailures(sql: Connection, source: string): Promise<number> {
  const select = 'SELECT COUNT(*) AS count FROM source_failures WHERE source = ?';
  return (await sql.get<{ count: number }>(select, source))?.count ?? 0;
}
