import type { Connection } from './database';

export interface SecretRecord {
  readonly name: string;
  readonly sealed: string;
  readonly setAt: string;
}

export function allSecrets(sql: Connection): Promise<SecretRecord[]> {
  return sql.all('SELECT name, sealed, set_at AS "setAt" FROM secrets ORDER BY name');
}

export async function writeSecret(
  sql: Connection,
  { name, sealed, setAt }: SecretRecord,
): Promise<void> {
  await removeSecret(sql, name);
  await sql.run('INSERT INTO secrets VALUES (?, ?, ?)', name, sealed, setAt);
}

export async function removeSecret(sql: Connection, name: string): Promise<boolean> {
  return (await sql.run('DELETE FROM secrets WHERE name = ?', name)) > 0;
}
