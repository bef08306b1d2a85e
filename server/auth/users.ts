import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import { foldUsername, type Config } from '../commit/config';
import type { Transaction } from '../commit/transaction';
import { removeEnrolment, removeEnrolmentsBy } from '../store/enrolments';
import { removePasswordLinks, removePasswordLinksBy } from '../store/password-links';
import { setPasswordHash } from '../store/passwords';
import { removeTokensOf } from '../store/tokens';
import { writeUser } from '../store/users';

export const FIRST_ADMIN = 'admin';

export type UserChange = Partial<Omit<User, 'username'>> & { readonly passwordHash?: string };

/** Finds a user however the letters of their username are cased. */
export function userNamed(config: Config, username: string): User | undefined {
  return config.usersByFoldedName.get(foldUsername(username));
}

export function existingUser(config: Config, username: string): User {
  const user = userNamed(config, username);
  if (user) return user;
  throw new Refusal('not_found', `There is no user named "${username}".`);
}

export function activeUserNamed(config: Config, username: string): User {
  const user = userNamed(config, username);
  if (user?.active) return user;
  throw new Refusal('not_found', `There is no active user named "${username}".`);
}

function isActiveAdmin({ admin, active }: User): boolean {
  return admin && active;
}

export function hasAdmin({ users }: Pick<Config, 'users'>): boolean {
  return users.some(isActiveAdmin);
}

export async function addUser(
  transaction: Transaction,
  username: string,
  { passwordHash, ...given }: UserChange,
): Promise<User> {
  const holder = userNamed(transaction.config, username);
  if (holder) {
    const message = `There is already a user named "${holder.username}".`;
    throw new Refusal('conflict', message, { field: 'username' });
  }
  const blank = { displayName: username, email: null, groups: [], admin: false, active: true };
  const user = { username, ...blank, ...given };
  await store(transaction, user, passwordHash);
  return user;
}

/** A restore can leave users and no admin, if all those of the backup have stepped down since. */
export function addFirstAdmin(transaction: Transaction, passwordHash: string): Promise<User> {
  const rights = { admin: true, active: true, passwordHash };
  return userNamed(transaction.config, FIRST_ADMIN)
    ? changeUser(transaction, FIRST_ADMIN, rights)
    : addUser(transaction, FIRST_ADMIN, { displayName: 'Admin', ...rights });
}

/** A new password or deactivation signs the user out everywhere, but for `keptToken`. */
export async function changeUser(
  transaction: Transaction,
  username: string,
  { passwordHash, ...given }: UserChange,
  keptToken?: string,
): Promise<User> {
  const { config, sql } = transaction;
  const before = existingUser(config, username);
  const user = { ...before, ...given };
  if (isActiveAdmin(before) && !hasAdmin({ users: config.users.set(user.username, user) })) {
    const message = `${user.displayName} is the last admin. Make someone else an admin first.`;
    throw new Refusal('conflict', message, { field: user.admin ? 'active' : 'admin' });
  }

  if (!user.active) await removeTokensOf(sql, user.username);
  else if (passwordHash) await removeTokensOf(sql, user.username, keptToken);
  if (!user.active || passwordHash) await removeEnrolment(sql, user.username);
  // A link for a plain user, or sent to another address, must not open what the account is now.
  const isOutgrown = user.email !== before.email || user.admin !== before.admin;
  if (!user.active || passwordHash || isOutgrown) await removePasswordLinks(sql, user.username);
  // What an admin has issued for others would be a way back in, for them or for whoever posed as them.
  if (before.admin && (passwordHash || !isActiveAdmin(user))) {
    await removePasswordLinksBy(sql, user.username);
    await removeEnrolmentsBy(sql, user.username);
  }
  await store(transaction, user, passwordHash);
  return user;
}

async function store(transaction: Transaction, user: User, passwordHash?: string): Promise<void> {
  await transaction.reconfigure((version) => writeUser(transaction.sql, user, version));
  if (passwordHash) await setPasswordHash(transaction.sql, user.username, passwordHash);
}
