import type { Transaction } from '../commit/transaction';
import { addPasswordLink } from '../store/password-links';
import { hashOfSecret, randomSecret } from './tokens';

interface LinkRequest {
  readonly username: string | null;
  readonly lifetime: number;
  /** The admin who is to pass it on. */
  readonly issuedBy?: string;
}

/** Makes the token of a link with which a user, or with none the first admin, chooses a password. */
export async function issueLink(
  { sql }: Transaction,
  { username, lifetime, issuedBy }: LinkRequest,
  now: number,
): Promise<{ token: string; expiresAt: string }> {
  const token = randomSecret();
  const expiresAt = now + lifetime;
  const link = { username, expiresAt, issuedBy: issuedBy ?? null };
  await addPasswordLink(sql, hashOfSecret(token), link, now);
  return { token, expiresAt: new Date(expiresAt).toISOString() };
}
