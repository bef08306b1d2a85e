import type { Dialect } from '../database';

export function messagesAndNotifications({ types }: Dialect): string[] {
  const { text, json } = types;
  return [
    // What no rule may read: the mail server, and the keys for Web Push.
    `CREATE TABLE settings (name ${text} PRIMARY KEY, sealed ${text} NOT NULL)`,

    // A message has the id of the run that sends it, and outlives that run.
    `CREATE TABLE messages (
      id ${text} PRIMARY KEY,
      channel ${text} NOT NULL,
      type ${text},
      document ${text},
      state ${text} NOT NULL,
      at ${text} NOT NULL,
      sent_at ${text},
      reason ${text},
      content ${json} NOT NULL
    )`,
    'CREATE INDEX messages_by_document ON messages (document, id)',
    'CREATE INDEX messages_by_state ON messages (state, id)',

    `CREATE TABLE notifications (
      username ${text} NOT NULL,
      id BIGINT NOT NULL,
      at ${text} NOT NULL,
      is_read INTEGER NOT NULL,
      content ${json} NOT NULL,
      PRIMARY KEY (username, id)
    )`,

    // Whatever ends a sign-in ends its subscription.
    `CREATE TABLE subscriptions (
      token ${text} PRIMARY KEY REFERENCES tokens (id) ON DELETE CASCADE,
      endpoint ${text} NOT NULL UNIQUE,
      p256dh ${text} NOT NULL,
      auth ${text} NOT NULL
    )`,

    // How many runs of one name have failed in a row.
    `CREATE TABLE streaks (name ${text} PRIMARY KEY, failures INTEGER NOT NULL)`,
  ];
}
