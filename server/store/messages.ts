import type { Email, FiledMessage } from '#shared/model/messages';
import type { RunState } from '#shared/model/run';
import type { DeliveryTask } from '#shared/model/task';
import type { Connection, Parameter } from './database';
import type { RunRecord } from './runs';

const FILED_CHANNELS = ['email', 'sms'];

const STATES: Record<RunState, FiledMessage['state']> = {
  pending: 'waiting',
  sent: 'waiting',
  completed: 'sent',
  error: 'failed',
  cancelled: 'cancelled',
};

export function isFiled({ kind, name }: Pick<RunRecord, 'kind' | 'name'>): boolean {
  return kind === 'delivery' && FILED_CHANNELS.includes(name);
}

export async function fileMessage(sql: Connection, run: RunRecord): Promise<void> {
  const { files = [], ...message } = (run.queued.task as DeliveryTask).message as Partial<Email>;
  const attachments = message.attachments && [...message.attachments, ...files];
  const content = { ...message, attachments: attachments?.map(({ name }) => name) };
  await sql.run(
    'INSERT INTO messages VALUES (?, ?, ?, ?, ?, ?, NULL, NULL, ?)',
    ...[run.id, run.name, run.type, run.document, STATES[run.state], run.createdAt],
    JSON.stringify(content),
  );
}

/** Keeps a filed message in step with its run. */
export async function updateMessage(sql: Connection, run: RunRecord): Promise<void> {
  const sentAt = run.state === 'completed' ? run.finishedAt : null;
  await sql.run(
    'UPDATE messages SET state = ?, sent_at = ?, reason = ? WHERE id = ?',
    ...[STATES[run.state], sentAt, run.error?.message ?? null, run.id],
  );
}

/** Oldest first. */
export function messagesAbout(sql: Connection, document: string): Promise<FiledMessage[]> {
  return select(sql, 'WHERE document = ? ORDER BY id', document);
}

/** Newest first, from before the one whose id is `cursor`. */
export function listMessages(
  sql: Connection,
  { state, cursor, limit }: { state?: string; cursor?: string; limit: number },
): Promise<FiledMessage[]> {
  const order = 'ORDER BY id DESC LIMIT ?';
  const before = cursor || '~';
  return state
    ? select(sql, `WHERE state = ? AND id < ? ${order}`, state, before, limit)
    : select(sql, `WHERE id < ? ${order}`, before, limit);
}

/**
 * A message stays for as long as its run or its document does. This looks at one batch of those
 * after an id, and gives the id to go on from.
 */
export async function pruneMessages(sql: Connection, after: string): Promise<string | undefined> {
  const batch = await sql.get<{ last: string | null }>(
    'SELECT MAX(id) AS last FROM (SELECT id FROM messages WHERE id > ? ORDER BY id LIMIT 1000) AS batch',
    after,
  );
  if (!batch?.last) return undefined;
  await sql.run(
    `DELETE FROM messages WHERE id > ? AND id <= ?
      AND NOT EXISTS (SELECT 1 FROM documents WHERE id = messages.document AND deleted = 0)
      AND NOT EXISTS (SELECT 1 FROM runs WHERE id = messages.id)`,
    ...[after, batch.last],
  );
  return batch.last;
}

async function select(
  sql: Connection,
  clauses: string,
  ...parameters: Parameter[]
): Promise<FiledMessage[]> {
  const rows = await sql.all<Omit<FiledMessage, 'content'> & { content: string }>(
    `SELECT id, channel, type, document, state, at, sent_at AS "sentAt", reason, content
      FROM messages ${clauses}`,
    ...parameters,
  );
  return rows.map((row) => ({ ...row, content: JSON.parse(row.content) }));
}
