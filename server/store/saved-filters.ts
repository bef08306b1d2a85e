import type { SavedFilter } from '#shared/model/saved-filter';
import type { Connection } from './database';

export async function savedFiltersOf(sql: Connection, username: string): Promise<SavedFilter[]> {
  const rows = await sql.all<{ content: string }>(
    'SELECT content FROM saved_filters WHERE username = ? ORDER BY id',
    username,
  );
  return rows.map(({ content }) => JSON.parse(content));
}

export async function writeSavedFilter(
  sql: Connection,
  username: string,
  filter: SavedFilter,
): Promise<void> {
  await sql.run(
    `INSERT INTO saved_filters VALUES (?, ?, ?)
      ON CONFLICT (username, id) DO UPDATE SET content = excluded.content`,
    ...[username, filter.id, JSON.stringify(filter)],
  );
}

export async function removeSavedFilter(
  sql: Connection,
  username: string,
  id: string,
): Promise<void> {
  await sql.run('DELETE FROM saved_filters WHERE username = ? AND id = ?', username, id);
}
