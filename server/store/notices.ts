import type { Connection } from './database';

export interface Subjects {
  /** Each with the principals that could see it before. */
  readonly documents: readonly { readonly id: string; readonly former: readonly string[] }[];
  /** Those that have a new verdict, and the users whose inbox has changed. */
  readonly devices: readonly { readonly username: string; readonly device: string }[];
  readonly inboxes: readonly string[];
}

/** What a commit was about, as far as another server needs to know. */
export interface Notice {
  readonly from: number;
  readonly through: number;
  /** Left out where it may concern anyone. */
  readonly subjects?: Subjects;
  readonly hasRunChanges: boolean;
  readonly hasNotifications: boolean;
}

/** A server that is further behind than this is quicker to have all its readers pull. */
const MAX_READ = 200;

export async function addNotice(sql: Connection, notice: Notice): Promise<void> {
  await sql.run('INSERT INTO notices VALUES (?, ?)', notice.through, JSON.stringify(notice));
}

export async function noticesAfter(sql: Connection, seq: number): Promise<Notice[]> {
  const rows = await sql.all<{ notice: string }>(
    `SELECT notice FROM notices WHERE through > ? ORDER BY through LIMIT ${MAX_READ}`,
    seq,
  );
  return rows.map(({ notice }) => JSON.parse(notice));
}

export async function pruneNotices(sql: Connection): Promise<void> {
  await sql.run(
    `DELETE FROM notices WHERE through <
      (SELECT through FROM notices ORDER BY through DESC LIMIT 1 OFFSET ${MAX_READ})`,
  );
}
