import type { Connection } from './database';

/** A browser's address at its push service, and the keys with which it reads what comes. */
export interface Subscription {
  /** The id of the sign-in that made it. */
  readonly token: string;
  readonly endpoint: string;
  readonly p256dh: string;
  readonly auth: string;
}

/** So that no user can turn one notification into thousands of calls (G12). */
const MAX_DEVICES = 20;

/** A browser has one endpoint, which goes to whoever subscribed there last. */
export async function writeSubscription(sql: Connection, given: Subscription): Promise<void> {
  const { token, endpoint, p256dh, auth } = given;
  await sql.run('DELETE FROM subscriptions WHERE token = ? OR endpoint = ?', token, endpoint);
  await sql.run(
    'INSERT INTO subscriptions SELECT id, ?, ?, ? FROM tokens WHERE id = ?',
    ...[endpoint, p256dh, auth, token],
  );
}

export async function removeSubscriptionOf(sql: Connection, token: string): Promise<void> {
  await sql.run('DELETE FROM subscriptions WHERE token = ?', token);
}

export async function removeEndpoint(sql: Connection, endpoint: string): Promise<void> {
  await sql.run('DELETE FROM subscriptions WHERE endpoint = ?', endpoint);
}

/** Those of the user's latest sign-ins that have not expired. */
export function subscriptionsOf(
  sql: Connection,
  username: string,
  now: string,
): Promise<Subscription[]> {
  return sql.all(
    `SELECT subscriptions.* FROM subscriptions JOIN tokens ON tokens.id = token
      WHERE username = ? AND (expires_at IS NULL OR expires_at > ?) ORDER BY token DESC LIMIT ?`,
    ...[username, now, MAX_DEVICES],
  );
}
