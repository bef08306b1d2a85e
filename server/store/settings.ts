import type { Connection } from './database';

type Name = 'mail' | 'provider' | 'mark' | 'push';

/** Sealed. */
export async function findSetting(sql: Connection, name: Name): Promise<string | undefined> {
  const row = await sql.get<{ sealed: string }>('SELECT sealed FROM settings WHERE name = ?', name);
  return row?.sealed;
}

export async function writeSetting(sql: Connection, name: Name, sealed: string): Promise<void> {
  await removeSetting(sql, name);
  await sql.run('INSERT INTO settings VALUES (?, ?)', name, sealed);
}

export async function removeSetting(sql: Connection, name: Name): Promise<void> {
  await sql.run('DELETE FROM settings WHERE name = ?', name);
}
