import type { Connection } from './database';

/** All that is kept of a link but its hash. A set-up link has no user. */
export interface PasswordLink {
  readonly username: string | null;
  readonly expiresAt: number;
}

export async function addPasswordLink(
  sql: Connection,
  hash: string,
  { username, expiresAt, issuedBy }: PasswordLink & { readonly issuedBy: string | null },
  now: number,
): Promise<void> {
  await sql.run('DELETE FROM password_links WHERE expires_at <= ?', now);
  const row = [hash, username, expiresAt, issuedBy];
  await sql.run('INSERT INTO password_links VALUES (?, ?, ?, ?)', ...row);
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

export async function removePasswordLinksBy(sql: Connection, admin: string): Promise<void> {
  await sql.run('DELETE FROM password_links WHERE issued_by = ?', admin);
}
