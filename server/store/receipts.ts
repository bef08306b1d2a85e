import type { Connection } from './database';

/** The first answer to a request, which every resend gets again (G2). */
export interface Receipt<Answer> {
  readonly id: string;
  readonly username: string;
  readonly device: string | null;
  readonly seq: number;
  /** A hash of the request, where the caller chose the id and might use it for another. */
  readonly fingerprint: string | null;
  readonly answer: Answer;
}

export async function addReceipt(sql: Connection, receipt: Receipt<unknown>): Promise<void> {
  const { id, username, device, seq, fingerprint, answer } = receipt;
  const row = [id, username, device, seq, fingerprint, JSON.stringify(answer)];
  await sql.run('INSERT INTO receipts VALUES (?, ?, ?, ?, ?, ?)', ...row);
}

export async function findReceipt<Answer>(
  sql: Connection,
  id: string,
): Promise<Receipt<Answer> | undefined> {
  const row = await sql.get<Receipt<string>>('SELECT * FROM receipts WHERE id = ?', id);
  return row && { ...row, answer: JSON.parse(row.answer) };
}

export async function answersSince<Answer>(
  sql: Connection,
  { username, device }: { username: string; device: string },
  seq: number,
): Promise<Answer[]> {
  const rows = await sql.all<{ answer: string }>(
    'SELECT answer FROM receipts WHERE device = ? AND seq > ? AND username = ? ORDER BY seq',
    ...[device, seq, username],
  );
  return rows.map(({ answer }) => JSON.parse(answer));
}
