import type { ListedSignIn, SignInMethod } from '#shared/model/sign-in';
import type { Connection } from './database';

/** All that is kept of a token but its hash. A sign-in has no name, and an API token no expiry. */
export interface TokenRecord {
  readonly id: string;
  readonly username: string;
  readonly name: string | null;
  readonly createdAt: string;
  readonly usedAt: string;
  readonly expiresAt: string | null;
  readonly method: SignInMethod | null;
  readonly address: string | null;
  readonly browser: string | null;
}

const SELECT = `SELECT id, username, name, created_at AS "createdAt", used_at AS "usedAt",
  expires_at AS "expiresAt", method, address, browser FROM tokens`;

export function findToken(sql: Connection, hash: string): Promise<TokenRecord | undefined> {
  return sql.get(`${SELECT} WHERE hash = ?`, hash);
}

export async function hasToken(sql: Connection, id: string): Promise<boolean> {
  return (await sql.get('SELECT 1 FROM tokens WHERE id = ?', id)) !== undefined;
}

export function namedTokens(sql: Connection, username: string): Promise<TokenRecord[]> {
  return sql.all(`${SELECT} WHERE username = ? AND name IS NOT NULL ORDER BY id`, username);
}

/** Newest first, each with the name of the device that connects with it. */
export async function liveTokens(
  sql: Connection,
  username: string,
  now: string,
): Promise<Omit<ListedSignIn, 'isCurrent'>[]> {
  const rows = await sql.all<
    Omit<ListedSignIn, 'isCurrent' | 'device'> & { report: string | null }
  >(
    `SELECT tokens.id, name, method, address, browser, created_at AS "createdAt",
      used_at AS "usedAt", report FROM tokens LEFT JOIN devices ON token = tokens.id
      WHERE tokens.username = ? AND (expires_at IS NULL OR expires_at > ?) ORDER BY tokens.id DESC`,
    ...[username, now],
  );
  return rows.map(({ report, ...row }) => ({
    ...row,
    device: JSON.parse(report ?? 'null')?.name ?? null,
  }));
}

export async function addToken(sql: Connection, hash: string, token: TokenRecord): Promise<void> {
  const row = [hash, token.id, token.username, token.name, token.createdAt, token.expiresAt];
  const use = [token.usedAt, token.method, token.address, token.browser];
  await sql.run('INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', ...row, ...use);
}

export async function touchToken(
  sql: Connection,
  { id, usedAt, expiresAt }: Pick<TokenRecord, 'id' | 'usedAt' | 'expiresAt'>,
): Promise<void> {
  const text = 'UPDATE tokens SET used_at = ?, expires_at = ? WHERE id = ?';
  await sql.run(text, usedAt, expiresAt, id);
}

export async function removeToken(sql: Connection, id: string): Promise<void> {
  await sql.run('DELETE FROM tokens WHERE id = ?', id);
}

export async function removeTokensOf(sql: Connection, user: string, except = ''): Promise<void> {
  await sql.run('DELETE FROM tokens WHERE username = ? AND id <> ?', user, except);
}

/** Those of one user, or of all. */
export async function removeProviderTokens(sql: Connection, user?: string): Promise<void> {
  const text = "DELETE FROM tokens WHERE method = 'provider'";
  await (user === undefined ? sql.run(text) : sql.run(`${text} AND username = ?`, user));
}

export async function removeExpired(sql: Connection, user: string, now: string): Promise<void> {
  await sql.run('DELETE FROM tokens WHERE username = ? AND expires_at <= ?', user, now);
}
