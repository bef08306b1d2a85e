import type { Connection } from './database';

/** What a commit was about, as far as another server needs to know. */
export interface Notice {
  readonly from: number;
  readonly through: number;
  /** Those who have something to pull. Left out where that may be anyone. */
  readonly principals?: readonly string[];
  readonly hasRunChanges: boolean;
  readonly hasNotifications: boolean;
}

/** A server that is further behind than this is quicker to have all its readers pull. */
const MOST_READ = 200;

export async function addNotice(sql: Connection, notice: Notice): Promise<void> {
  await sql.run('INSERT INTO notices VALUES (?, ?)', notice.through, JSON.stringify(notice));
}

export async function noticesAfter(sql: Connection, seq: number): Promise<Notice[]> {
  const rows = await sql.all<{ notice: string }>(
    `SELECT notice FROM notices WHERE through > ? ORDER BY through LIMIT ${MOST_READ}`,
    seq,
  );
  return rows.map(({ notice }) => JSON.parse(notice));
}

export async function pruneNotices(sql: Connection): Promise<void> {
  await sql.run(
    `DELETE FROM notices WHERE through <
      (SELECT through FROM notices ORDER BY through DESC LIMIT 1 OFFSET ${MOST_READ})`,
  );
}
