import type { Values } from '#shared/model/document';
import type { Connection } from './database';

export async function findGiven(
  sql: Connection,
  source: string,
  document: string,
): Promise<Values | undefined> {
  const select = 'SELECT given FROM source_values WHERE source = ? AND document = ?';
  const row = await sql.get<{ given: string }>(select, source, document);
  return row && JSON.parse(row.given);
}

export async function writeGiven(
  sql: Connection,
  source: string,
  document: string,
  given: Values,
): Promise<void> {
  await sql.run(
    `INSERT INTO source_values VALUES (?, ?, ?)
      ON CONFLICT (document, source) DO UPDATE SET given = excluded.given`,
    ...[source, document, JSON.stringify(given)],
  );
}

/** A document that outlives its item keeps them, since the item may come back. */
export async function forgetGivenIfDeleted(sql: Connection, document: string): Promise<void> {
  await sql.run(
    `DELETE FROM source_values WHERE document = ?
      AND NOT EXISTS (SELECT 1 FROM documents WHERE id = ? AND deleted = 0)`,
    ...[document, document],
  );
}
