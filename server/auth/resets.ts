import { DAY } from '#shared/expressions/dates';
import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { findPasswordLink } from '../store/password-links';
import { recordAct } from './audit';
import { issueLink } from './links';
import { hashPassword } from './passwords';
import { beginSignIn, type Peer, type SignIn } from './sign-ins';
import { hashOfSecret } from './tokens';
import { activeUserNamed, changeUser } from './users';

/** For an admin to pass on, perhaps at the next shift. */
export function handOverLink(
  transaction: Transaction,
  name: string,
  issuedBy: string,
  now: number,
): ReturnType<typeof issueLink> {
  const { username } = activeUserNamed(transaction.config, name);
  return issueLink(transaction, { username, lifetime: DAY, issuedBy }, now);
}

export async function readLink(
  { sql, config }: Pick<Transaction, 'sql' | 'config'>,
  token: string,
  now: number,
): Promise<User> {
  const link = await findPasswordLink(sql, hashOfSecret(token), now);
  const user = link?.username ? config.users.get(link.username) : undefined;
  if (user?.active) return user;
  throw new Refusal('not_found', 'This link has expired or been used. Ask for a new one.');
}

/** The new password withdraws all of the user's links and tokens. Their devices keep their work. */
export async function resetPassword(
  { committer, database, now }: Core,
  { token, password }: { token: string; password: string },
  peer: Peer,
): Promise<SignIn> {
  await committer.poll();
  // A stranger's guess must not get as far as hashing, or the lock.
  await readLink({ sql: database.reader, config: committer.config }, token, now());
  const passwordHash = await hashPassword(password);
  return committer.write(async (transaction) => {
    const { username } = await readLink(transaction, token, now());
    const user = await changeUser(transaction, username, { passwordHash });
    const act = { act: 'Reset a password', username, address: peer.address };
    await recordAct(transaction, act, now());
    return beginSignIn(transaction, user, { ...peer, method: 'link' }, now());
  });
}
