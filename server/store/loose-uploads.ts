import type { Connection } from './database';

/** An upload that nothing held when it began, by its hash or, until that is known, another name. */
export interface LooseUpload {
  readonly uploader: string;
  readonly name: string;
  readonly size: number;
}

/** Whether a document or an inbox entry names the file, or room for it has been set aside. */
export async function isAccountedFor(sql: Connection, upload: LooseUpload): Promise<boolean> {
  const { uploader, name, size } = upload;
  const row = await sql.get(
    `SELECT 1 AS found FROM holdings WHERE hash = ? AND uploader = ? UNION ALL
      SELECT 1 FROM loose_uploads WHERE uploader = ? AND name = ? AND size >= ? LIMIT 1`,
    ...[name, uploader, uploader, name, size],
  );
  return row !== undefined;
}

/** The size of a user's other loose uploads. Those that have found a holder are forgotten. */
export async function looseBytesBeside(sql: Connection, upload: LooseUpload): Promise<number> {
  const { uploader, name } = upload;
  await sql.run(
    `DELETE FROM loose_uploads WHERE uploader = ? AND EXISTS (SELECT 1 FROM holdings h
      WHERE h.hash = loose_uploads.name AND h.uploader = loose_uploads.uploader)`,
    uploader,
  );
  const row = await sql.get<{ bytes: number | null }>(
    'SELECT CAST(SUM(size) AS BIGINT) AS bytes FROM loose_uploads WHERE uploader = ? AND name <> ?',
    ...[uploader, name],
  );
  return row?.bytes ?? 0;
}

export async function writeLoose(sql: Connection, upload: LooseUpload, at: string): Promise<void> {
  await sql.run(
    `INSERT INTO loose_uploads VALUES (?, ?, ?, ?)
      ON CONFLICT (uploader, name) DO UPDATE SET size = excluded.size, at = excluded.at`,
    ...[upload.uploader, upload.name, upload.size, at],
  );
}

export async function deleteLoose(sql: Connection, { uploader, name }: LooseUpload): Promise<void> {
  await sql.run('DELETE FROM loose_uploads WHERE uploader = ? AND name = ?', uploader, name);
}

/** Forgets those from before a time that have no whole upload: abandoned, or pruned since. */
export async function pruneLoose(sql: Connection, before: string): Promise<void> {
  await sql.run(
    `DELETE FROM loose_uploads WHERE at < ? AND NOT EXISTS (SELECT 1 FROM uploads u
      WHERE u.hash = loose_uploads.name AND u.uploader = loose_uploads.uploader AND u.is_whole = 1)`,
    before,
  );
}
