import type { HeldDeletions } from '#shared/model/crawl';
import type { Connection } from './database';

export interface SourceRecord {
  /** The number of its latest listing. */
  readonly listing: number;
  readonly items: number;
  /** How many items it had when there was last no doubt about its deletions. */
  readonly baseline: number;
  /** How many documents, files and accounts its items then published to. */
  readonly targets: number;
  readonly listedAt: string | null;
  /** They are of the items that neither `listing` nor a later one has had. */
  readonly held: (HeldDeletions & { readonly listing: number }) | null;
}

/** An account that an identity crawl keeps. */
export interface SourceUser {
  readonly source: string;
  readonly given: {
    readonly groups: readonly string[];
    readonly active: boolean;
    /** The key of the last item that gave the account as active. */
    readonly holder?: string | null;
  };
}

const NEVER_CRAWLED: SourceRecord = {
  listing: 0,
  items: 0,
  baseline: 0,
  targets: 0,
  listedAt: null,
  held: null,
};

export async function findSource(sql: Connection, name: string): Promise<SourceRecord> {
  const row = await sql.get<{ state: string }>('SELECT state FROM sources WHERE name = ?', name);
  return row ? JSON.parse(row.state) : NEVER_CRAWLED;
}

export async function changeSource(
  sql: Connection,
  name: string,
  changes: Partial<SourceRecord>,
): Promise<void> {
  await sql.run(
    'INSERT INTO sources VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET state = excluded.state',
    ...[name, JSON.stringify({ ...(await findSource(sql, name)), ...changes })],
  );
}

export async function findSourceUser(
  sql: Connection,
  username: string,
): Promise<SourceUser | undefined> {
  const row = await sql.get<{ source: string; given: string }>(
    'SELECT source, given FROM source_users WHERE username = ?',
    username,
  );
  return row && { source: row.source, given: JSON.parse(row.given) };
}

export async function writeSourceUser(
  sql: Connection,
  username: string,
  { source, given }: SourceUser,
): Promise<void> {
  await sql.run(
    `INSERT INTO source_users VALUES (?, ?, ?)
      ON CONFLICT (username) DO UPDATE SET source = excluded.source, given = excluded.given`,
    ...[username, source, JSON.stringify(given)],
  );
}
