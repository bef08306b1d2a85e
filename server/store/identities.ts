import type { Connection } from './database';

/** Who someone is to a provider. Unlike a name or an email address, it never changes hands. */
export interface Identity {
  readonly issuer: string;
  readonly subject: string;
}

export async function holderOf(sql: Connection, identity: Identity): Promise<string | undefined> {
  const text = 'SELECT username FROM identities WHERE issuer = ? AND subject = ?';
  return (await sql.get<{ username: string }>(text, identity.issuer, identity.subject))?.username;
}

export function identityOf(sql: Connection, username: string): Promise<Identity | undefined> {
  return sql.get('SELECT issuer, subject FROM identities WHERE username = ?', username);
}

/** A user has one at most. */
export async function writeIdentity(
  sql: Connection,
  username: string,
  it: Identity,
): Promise<void> {
  await removeIdentity(sql, username);
  await sql.run('INSERT INTO identities VALUES (?, ?, ?)', it.issuer, it.subject, username);
}

export async function removeIdentity(sql: Connection, username: string): Promise<void> {
  await sql.run('DELETE FROM identities WHERE username = ?', username);
}
