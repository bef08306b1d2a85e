import type { Connection } from './database';

/** All that is kept of a link but its hash. A set-up link has no user. */
export interface PasswordLink {
  readonly username: string | null;
  readonly expiresAt: number;
}

export async function addPasswordLink(
  sql: Connection,
  hash: string,
  { username, expiresAt }: PasswordLink,
  now: number,
): Promise<void> {
  await sql.run('DELETE FROM password_links WHERE expires_at <= ?', now);
  await sql.run('INSERT INTO password_links VALUES (?, ?, ?)', hash, username, expiresAt);
}

export function findPasswordLink(
  sql: Connection,
  hash: string,
  now: number,
): Promise<PasswordLink | undefined> {
  return sql.get(
    'SELECT username, expires_at AS "expiresAt" FROM password_links WHERE hash = ? AND expires_at > ?',
    ...[hash, now],
  );
}

export async function removePasswordLinks(sql: Connection, username: string): Promise<void> {
  await sql.run('DELETE FROM password_links WHERE username = ?', username);
}
