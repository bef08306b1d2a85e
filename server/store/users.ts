import type { User } from '#shared/model/user';
import type { Connection } from './database';

interface UserRow extends Omit<User, 'groups' | 'admin' | 'active'> {
  readonly groups: string;
  readonly admin: number;
  readonly active: number;
}

/** Users are never removed, only made inactive: history and documents go on naming them. */
export async function usersChangedSince(sql: Connection, config: number): Promise<User[]> {
  const rows = await sql.all<UserRow>(
    `SELECT username, display_name AS "displayName", email, user_groups AS groups, admin, active
      FROM users WHERE config > ? ORDER BY username`,
    config,
  );
  return rows.map((row) => ({
    ...row,
    groups: JSON.parse(row.groups),
    admin: row.admin === 1,
    active: row.active === 1,
  }));
}

export async function writeUser(sql: Connection, user: User, config: number): Promise<void> {
  await sql.run(
    `INSERT INTO users (username, display_name, email, user_groups, admin, active, config)
      VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (username) DO UPDATE SET
      display_name = excluded.display_name, email = excluded.email, admin = excluded.admin,
      user_groups = excluded.user_groups, active = excluded.active, config = excluded.config`,
    ...[user.username, user.displayName, user.email, JSON.stringify(user.groups)],
    ...[Number(user.admin), Number(user.active), config],
  );
}
