import type { Connection } from './database';

/** All that is kept of a token but its hash. A sign-in has no name, and an API token no expiry. */
export interface TokenRecord {
  readonly id: string;
  readonly username: string;
  readonly name: string | null;
  readonly createdAt: string;
  readonly expiresAt: string | null;
}

const SELECT = `SELECT id, username, name, created_at AS "createdAt", expires_at AS "expiresAt"
  FROM tokens`;

export function findToken(sql: Connection, hash: string): Promise<TokenRecord | undefined> {
  return sql.get(`${SELECT} WHERE hash = ?`, hash);
}

export async function hasToken(sql: Connection, id: string): Promise<boolean> {
  return (await sql.get('SELECT 1 FROM tokens WHERE id = ?', id)) !== undefined;
}

export function namedTokens(sql: Connection, username: string): Promise<TokenRecord[]> {
  return sql.all(`${SELECT} WHERE username = ? AND name IS NOT NULL ORDER BY id`, username);
}

export async function addToken(sql: Connection, hash: string, token: TokenRecord): Promise<void> {
  const row = [hash, token.id, token.username, token.name, token.createdAt, token.expiresAt];
  await sql.run('INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?)', ...row);
}

export async function extendToken(sql: Connection, id: string, expiresAt: string): Promise<void> {
  await sql.run('UPDATE tokens SET expires_at = ? WHERE id = ?', expiresAt, id);
}

export async function removeToken(sql: Connection, id: string): Promise<void> {
  await sql.run('DELETE FROM tokens WHERE id = ?', id);
}

export async function removeTokensOf(sql: Connection, user: string, except = ''): Promise<void> {
  await sql.run('DELETE FROM tokens WHERE username = ? AND id <> ?', user, except);
}

export async function removeExpired(sql: Connection, user: string, now: string): Promise<void> {
  await sql.run('DELETE FROM tokens WHERE username = ? AND expires_at <= ?', user, now);
}
