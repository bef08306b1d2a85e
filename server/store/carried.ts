import type { User } from '#shared/model/user';
import type { Connection } from './database';
import { tablesIn } from './migrate';
import { usersChangedSince } from './users';

/** What must not go back in time with a restore, as read from the data that it replaces. */
export interface Carried {
  /** When the app was first published, which tells one installation from another. */
  readonly origin: string | undefined;
  readonly tokens: ReadonlySet<string>;
  readonly passwords: readonly { username: string; hash: string | null }[];
  readonly users: readonly User[];
  readonly revokedVisits: readonly { id: string; revoked_by: string }[];
  readonly sequences: readonly { name: string; last: number }[];
  /** What is installed in other databases, which a restore does not put back. */
  readonly sqlTriggers: readonly { id: string; content: string }[];
}

export async function originOf(sql: Connection): Promise<string | undefined> {
  const text = 'SELECT published_at AS at FROM apps WHERE version = 1';
  return (await sql.get<{ at: string }>(text))?.at;
}

export async function readCarried(sql: Connection): Promise<Carried | undefined> {
  if (!(await tablesIn(sql)).includes('sql_triggers')) return undefined;
  return {
    origin: await originOf(sql),
    tokens: new Set(await tokenIds(sql)),
    passwords: await sql.all('SELECT username, password_hash AS hash FROM users'),
    users: await usersChangedSince(sql, -1),
    revokedVisits: await sql.all(
      'SELECT id, revoked_by FROM visitors WHERE revoked_by IS NOT NULL',
    ),
    sequences: await sql.all('SELECT name, last FROM sequences'),
    sqlTriggers: await sql.all('SELECT id, content FROM sql_triggers'),
  };
}

async function tokenIds(sql: Connection): Promise<string[]> {
  return (await sql.all<{ id: string }>('SELECT id FROM tokens')).map(({ id }) => id);
}

export async function carryOver(sql: Connection, carried: Carried): Promise<void> {
  for (const id of await tokenIds(sql)) {
    if (!carried.tokens.has(id)) await sql.run('DELETE FROM tokens WHERE id = ?', id);
  }
  for (const { username, hash } of carried.passwords) {
    await sql.run('UPDATE users SET password_hash = ? WHERE username = ?', hash, username);
  }
  const restored = new Map((await usersChangedSince(sql, -1)).map((it) => [it.username, it]));
  for (const latest of carried.users) {
    const user = restored.get(latest.username);
    if (user) await keepCommonRights(sql, user, latest);
  }
  for (const { id, revoked_by } of carried.revokedVisits) {
    await sql.run('UPDATE visitors SET revoked_by = ? WHERE id = ?', revoked_by, id);
  }
  for (const { name, last } of carried.sequences) {
    await sql.run(
      `INSERT INTO sequences VALUES (?, ?) ON CONFLICT (name)
        DO UPDATE SET last = excluded.last WHERE sequences.last < excluded.last`,
      ...[name, last],
    );
  }
  await sql.run('DELETE FROM sql_triggers');
  for (const { id, content } of carried.sqlTriggers) {
    await sql.run('INSERT INTO sql_triggers VALUES (?, ?)', id, content);
  }
}

/** Nothing comes back that has been taken away, and nothing stays that a break-in has given. */
async function keepCommonRights(sql: Connection, user: User, latest: User): Promise<void> {
  const groups = user.groups.filter((group) => latest.groups.includes(group));
  await sql.run(
    'UPDATE users SET user_groups = ?, admin = ?, active = ? WHERE username = ?',
    JSON.stringify(groups),
    Number(user.admin && latest.admin),
    Number(user.active && latest.active),
    user.username,
  );
}

export async function endAllSignIns(sql: Connection): Promise<void> {
  await sql.run('DELETE FROM tokens');
}

/** Each of these works once, and may have been used since. */
export async function dropOneTimeLinks(sql: Connection): Promise<void> {
  await sql.run('DELETE FROM enrolments');
  await sql.run('DELETE FROM password_links');
}
