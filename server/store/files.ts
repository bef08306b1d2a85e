import type { Connection } from './database';

/** Whose upload a file rests on, and whether that has arrived. */
export interface Source {
  readonly uploader: string;
  readonly isWhole: boolean;
}

/** A field or column that has held a file, in a document or an inbox entry, or the app itself. */
export interface Place {
  readonly kind: 'document' | 'entry' | 'app';
  readonly holder: string;
  readonly path: string;
}

export type Holding = Place & Source;

type Row<T extends Source> = Omit<T, 'isWhole'> & { is_whole: number };

const BATCH = 200;

function parsed<T extends Source>({ is_whole, ...row }: Row<T>): T {
  return { ...row, isWhole: is_whole === 1 } as unknown as T;
}

export async function uploadsOf(sql: Connection, hash: string): Promise<Source[]> {
  const text = 'SELECT uploader, is_whole FROM uploads WHERE hash = ?';
  return (await sql.all<Row<Source>>(text, hash)).map(parsed);
}

export async function findUpload(
  sql: Connection,
  hash: string,
  uploader: string,
): Promise<Source | undefined> {
  const text = 'SELECT uploader, is_whole FROM uploads WHERE hash = ? AND uploader = ?';
  const row = await sql.get<Row<Source>>(text, hash, uploader);
  return row && parsed(row);
}

/** An upload that is whole stays so. */
export async function writeUpload(
  sql: Connection,
  hash: string,
  { uploader, isWhole }: Source,
  at: string,
): Promise<void> {
  await sql.run(
    `INSERT INTO uploads VALUES (?, ?, ?, ?) ON CONFLICT (hash, uploader) DO UPDATE SET
      at = excluded.at, is_whole = CASE WHEN excluded.is_whole = 1 THEN 1 ELSE uploads.is_whole END`,
    ...[hash, uploader, Number(isWhole), at],
  );
}

const SELECT_HOLDINGS = `SELECT h.kind, h.holder, h.path, h.uploader, u.is_whole FROM holdings h
  JOIN uploads u ON u.hash = h.hash AND u.uploader = h.uploader WHERE h.hash = ?`;

export async function holdingsIn(
  sql: Connection,
  hash: string,
  { kind, holder }: Omit<Place, 'path'>,
): Promise<Holding[]> {
  const text = `${SELECT_HOLDINGS} AND h.kind = ? AND h.holder = ?`;
  return (await sql.all<Row<Holding>>(text, hash, kind, holder)).map(parsed);
}

/** A page at a time, since one logo may be in every document. */
export async function* holdingsOf(sql: Connection, hash: string): AsyncIterable<Holding> {
  const text = `${SELECT_HOLDINGS} AND (h.kind, h.holder, h.path) > (?, ?, ?)
    ORDER BY h.kind, h.holder, h.path LIMIT ${BATCH}`;
  for (let after = ['', '', '']; ;) {
    const rows = await sql.all<Row<Holding>>(text, hash, ...after);
    yield* rows.map(parsed);
    const last = rows[BATCH - 1];
    if (!last) return;
    after = [last.kind, last.holder, last.path];
  }
}

/** A file that comes back to a place keeps the upload that it had there, if that is whole. */
export async function writeHolding(
  sql: Connection,
  hash: string,
  { kind, holder, path, uploader }: Place & Pick<Source, 'uploader'>,
): Promise<void> {
  await sql.run(
    `INSERT INTO holdings VALUES (?, ?, ?, ?, ?)
      ON CONFLICT (hash, kind, holder, path) DO UPDATE SET uploader = excluded.uploader
      WHERE NOT EXISTS (SELECT 1 FROM uploads u
        WHERE u.hash = holdings.hash AND u.uploader = holdings.uploader AND u.is_whole = 1)`,
    ...[hash, kind, holder, path, uploader],
  );
}

export async function releaseEntry(sql: Connection, id: string): Promise<void> {
  await sql.run("DELETE FROM holdings WHERE kind = 'entry' AND holder = ?", id);
}

/** Forgets the old uploads that nothing rests on, in one batch. Gives the hash to go on from. */
export async function pruneUploads(
  sql: Connection,
  after: string,
  before: string,
): Promise<string | undefined> {
  const batch = await sql.get<{ last: string | null }>(
    `SELECT MAX(hash) AS last FROM (
      SELECT hash FROM uploads WHERE hash > ? ORDER BY hash LIMIT ${BATCH}) AS batch`,
    after,
  );
  if (!batch?.last) return undefined;
  await sql.run(
    `DELETE FROM uploads WHERE hash > ? AND hash <= ? AND at < ? AND NOT EXISTS (
      SELECT 1 FROM holdings h WHERE h.hash = uploads.hash AND h.uploader = uploads.uploader)`,
    ...[after, batch.last, before],
  );
  return batch.last;
}

/** The hash of each file that has arrived, once. */
export async function* wholeFiles(sql: Connection): AsyncIterable<string> {
  const text = `SELECT DISTINCT hash FROM uploads WHERE hash > ? AND is_whole = 1
    ORDER BY hash LIMIT ${BATCH}`;
  for (let after: string | undefined = ''; after !== undefined;) {
    const hashes: string[] = (await sql.all<{ hash: string }>(text, after)).map(({ hash }) => hash);
    yield* hashes;
    after = hashes[BATCH - 1];
  }
}
