import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import { beginSignIn, type Peer } from '../auth/sign-ins';
import { hashOfSecret, randomSecret } from '../auth/tokens';
import { activeUserNamed } from '../auth/users';
import type { Transaction } from '../commit/transaction';
import { addEnrolment, findEnrolment, removeEnrolment, type Enrolment } from '../store/enrolments';

/** Long enough to unpack a tablet. A photo of the screen is worthless soon after. */
const LIFETIME = 10 * 60_000;

interface Invitation extends Pick<Enrolment, 'name'> {
  readonly user: User;
}

/** A user has one code at a time, so a new one also withdraws the last. */
export async function issueCode(
  { sql, config }: Transaction,
  { username, name = null }: { username: string; name?: string | null },
  issuedBy: string,
  now: number,
): Promise<{ token: string; expiresAt: string }> {
  const user = activeUserNamed(config, username);
  const token = randomSecret();
  const expiresAt = new Date(now + LIFETIME).toISOString();
  await removeEnrolment(sql, user.username);
  const enrolment = { username: user.username, name, expiresAt, issuedBy };
  await addEnrolment(sql, hashOfSecret(token), enrolment);
  return { token, expiresAt };
}

export async function readCode(
  { sql, config }: Pick<Transaction, 'sql' | 'config'>,
  code: string,
  now: number,
): Promise<Invitation> {
  const found = await findEnrolment(sql, hashOfSecret(code));
  const user = found && config.users.get(found.username);
  if (!found || !user?.active || Date.parse(found.expiresAt) <= now) {
    throw new Refusal('not_found', 'This code has expired or been used. Ask for a new one.');
  }
  return { user, name: found.name };
}

export async function redeemCode(
  transaction: Transaction,
  code: string,
  peer: Peer,
  now: number,
): Promise<Invitation & { token: string }> {
  const { user, name } = await readCode(transaction, code, now);
  await removeEnrolment(transaction.sql, user.username);
  const { token } = await beginSignIn(transaction, user, { ...peer, method: 'code' }, now);
  return { token, user, name };
}
