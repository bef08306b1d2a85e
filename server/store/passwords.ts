import type { Connection } from './database';

/** Hashes are read one at a time and never cached, so that no `User` can carry one away. */
export async function passwordHashOf(sql: Connection, user: string): Promise<string | undefined> {
  const row = await sql.get<{ hash: string | null }>(
    'SELECT password_hash AS hash FROM users WHERE username = ?',
    user,
  );
  return row?.hash ?? undefined;
}

export async function setPasswordHash(sql: Connection, user: string, hash: string): Promise<void> {
  await sql.run('UPDATE users SET password_hash = ? WHERE username = ?', hash, user);
}
