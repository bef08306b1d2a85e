import type { ProblemCode } from '#shared/model/problem';
import type { SignInMethod } from '#shared/model/sign-in';
import type { User } from '#shared/model/user';
import type { Transaction } from '../commit/transaction';
import { clipped, recordAct } from './audit';
import { issueToken } from './tokens';

const ACT = 'Sign in';

export interface SignIn {
  readonly token: string;
  readonly user: User;
}

/** Where a request comes from. */
export interface Peer {
  readonly address: string;
  readonly browser: string | null;
}

interface Way extends Peer {
  readonly method: SignInMethod;
  /** In milliseconds, for a sign-in that use does not prolong. */
  readonly lifetime?: number;
}

/** Every way of signing in ends here, and so in the audit log. */
export async function beginSignIn(
  transaction: Transaction,
  user: User,
  way: Way,
  now: number,
): Promise<SignIn> {
  const { username } = user;
  const { address, method } = way;
  const { token } = await issueToken(transaction, { username, ...way }, now);
  await recordAct(transaction, { act: ACT, username, address, details: { method } }, now);
  return { token, user };
}

/** `username` must be a real one. What was typed in its place may well be a password. */
export function recordRefusedSignIn(
  transaction: Transaction,
  { username, refusal, reason }: { username?: string; refusal: ProblemCode; reason?: string },
  { address, method }: Way,
  now: number,
): Promise<void> {
  const details = { method, ...(reason && { reason: clipped(reason) }) };
  const act = { act: ACT, subject: username ?? null, address, refusal, details };
  return recordAct(transaction, act, now);
}
