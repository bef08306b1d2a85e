import type { Notification } from '#shared/model/messages';
import type { Connection } from './database';

/** For each user. A new one pushes the oldest out. */
export const NOTIFICATIONS_KEPT = 200;

interface Row {
  readonly id: number;
  readonly at: string;
  readonly isRead: number;
  readonly content: string;
}

export async function addNotification(
  sql: Connection,
  username: string,
  { id, at, ...content }: Omit<Notification, 'read'>,
): Promise<void> {
  const row = [username, id, at, JSON.stringify(content)];
  await sql.run('INSERT INTO notifications VALUES (?, ?, ?, 0, ?)', ...row);
  await sql.run(
    `DELETE FROM notifications WHERE username = ? AND id <=
      (SELECT id FROM notifications WHERE username = ? ORDER BY id DESC LIMIT 1 OFFSET ?)`,
    ...[username, username, NOTIFICATIONS_KEPT],
  );
}

/** Newest first. */
export async function notificationsAfter(
  sql: Connection,
  username: string,
  after: number,
): Promise<Notification[]> {
  const rows = await sql.all<Row>(
    `SELECT id, at, is_read AS "isRead", content FROM notifications
      WHERE username = ? AND id > ? ORDER BY id DESC`,
    ...[username, after],
  );
  return rows.map(({ isRead, content, ...row }) => ({
    ...row,
    read: isRead === 1,
    ...JSON.parse(content),
  }));
}

export async function countUnread(sql: Connection, username: string): Promise<number> {
  const row = await sql.get<{ count: number }>(
    'SELECT COUNT(*) AS count FROM notifications WHERE username = ? AND is_read = 0',
    username,
  );
  return row?.count ?? 0;
}

/** These, or else all. */
export async function markRead(
  sql: Connection,
  username: string,
  ids?: readonly number[],
): Promise<void> {
  const update = 'UPDATE notifications SET is_read = 1 WHERE username = ?';
  if (!ids) await sql.run(update, username);
  for (const id of ids ?? []) await sql.run(`${update} AND id = ?`, username, id);
}
