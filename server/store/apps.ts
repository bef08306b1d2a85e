import type { Connection } from './database';

/** What is kept of each field and column that was ever published, by type and then by path. */
export type Ledger = Record<string, Record<string, LedgerEntry>>;

export interface LedgerEntry {
  readonly clientId: number;
  /** How its values are stored. When this changes, they must be converted. */
  readonly form: string;
  /** The last version of the app that had it. */
  readonly version: number;
}

export interface AppVersion {
  readonly version: number;
  readonly publishedBy: string;
  readonly publishedAt: string;
}

export interface AppRecord extends AppVersion {
  /** Exactly as it was handed in. */
  readonly file: unknown;
  readonly ledger: Ledger;
}

const VERSION_COLUMNS = 'version, published_by AS "publishedBy", published_at AS "publishedAt"';

export async function latestAppVersion(sql: Connection): Promise<number> {
  const row = await sql.get<{ version: number | null }>('SELECT MAX(version) AS version FROM apps');
  return row?.version ?? 0;
}

export async function findApp(sql: Connection, version: number): Promise<AppRecord | undefined> {
  const row = await sql.get<AppVersion & { file: string; ledger: string }>(
    `SELECT ${VERSION_COLUMNS}, file, ledger FROM apps WHERE version = ?`,
    version,
  );
  return row && { ...row, file: JSON.parse(row.file), ledger: JSON.parse(row.ledger) };
}

export function appVersions(sql: Connection): Promise<AppVersion[]> {
  return sql.all(`SELECT ${VERSION_COLUMNS} FROM apps ORDER BY version DESC`);
}

export async function addApp(sql: Connection, app: AppRecord): Promise<void> {
  const json = [app.file, app.ledger].map((value) => JSON.stringify(value));
  const row = [app.version, ...json, app.publishedBy, app.publishedAt];
  await sql.run('INSERT INTO apps VALUES (?, ?, ?, ?, ?)', ...row);
}
