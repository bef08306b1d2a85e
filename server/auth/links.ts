import type { Transaction } from '../commit/transaction';
import { addPasswordLink } from '../store/password-links';
import { hashOfSecret, randomSecret } from './tokens';

/** Makes the token of a link with which a user, or with none the first admin, chooses a password. */
export async function issueLink(
  { sql }: Transaction,
  { username, lifetime }: { username: string | null; lifetime: number },
  now: number,
): Promise<{ token: string; expiresAt: string }> {
  const token = randomSecret();
  const expiresAt = now + lifetime;
  await addPasswordLink(sql, hashOfSecret(token), { username, expiresAt }, now);
  return { token, expiresAt: new Date(expiresAt).toISOString() };
}
