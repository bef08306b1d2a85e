import type { Connection } from './database';

/** All that is kept of a code but its hash. */
export interface Enrolment {
  readonly username: string;
  /** What the device is to be called. */
  readonly name: string | null;
  readonly expiresAt: string;
}

export async function addEnrolment(
  sql: Connection,
  hash: string,
  it: Enrolment & { readonly issuedBy: string },
): Promise<void> {
  const row = [it.username, hash, it.name, it.expiresAt, it.issuedBy];
  await sql.run('INSERT INTO enrolments VALUES (?, ?, ?, ?, ?)', ...row);
}

export function findEnrolment(sql: Connection, hash: string): Promise<Enrolment | undefined> {
  const text = 'SELECT username, name, expires_at AS "expiresAt" FROM enrolments WHERE hash = ?';
  return sql.get(text, hash);
}

export async function removeEnrolment(sql: Connection, username: string): Promise<void> {
  await sql.run('DELETE FROM enrolments WHERE username = ?', username);
}

export async function removeEnrolmentsBy(sql: Connection, admin: string): Promise<void> {
  await sql.run('DELETE FROM enrolments WHERE issued_by = ?', admin);
}
