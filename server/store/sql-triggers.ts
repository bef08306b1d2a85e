import type { RunState } from '#shared/model/run';
import type { ConnectionDefinition, SqlTriggerDefinition } from '#shared/model/sql-trigger';
import type { Connection } from './database';
import { selectRuns, type RunRecord } from './runs';

/** What Docket knows of one SQL trigger in its database. */
export interface Installation {
  readonly id: string;
  readonly trigger: SqlTriggerDefinition;
  readonly connection: ConnectionDefinition;
  /** The aim that was last tried for, and the last that was reached. */
  readonly attempted: string | null;
  readonly reached: string | null;
  /** Of what the database held just after installing. Null if it never was installed. */
  readonly fingerprint: string | null;
  readonly problem: string | null;
  /** When to try or inspect again, in milliseconds. */
  readonly due: number;
  readonly enabled: boolean;
  readonly queued: number;
  readonly skipped: number;
}

/** Where the listener of one connection has got to. */
export interface ListenerRecord {
  /** The connection's name. */
  readonly id: string;
  /** Counts the batches, so that two servers cannot both copy the same one. */
  readonly turn: number;
  /** Staged rows that are in the queue, and may not have been cleared yet. */
  readonly copied: readonly { readonly id: number; readonly token: string }[];
  readonly problem: string | null;
  readonly failingSince: string | null;
  readonly lastCopyAt: string | null;
}

type Table = 'sql_triggers' | 'sql_listeners';

async function find<T>(sql: Connection, table: Table, id: string): Promise<T | undefined> {
  const row = await sql.get<{ content: string }>(`SELECT content FROM ${table} WHERE id = ?`, id);
  return row && JSON.parse(row.content);
}

async function save(sql: Connection, table: Table, record: { id: string }): Promise<void> {
  await sql.run(
    `INSERT INTO ${table} VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET content = excluded.content`,
    ...[record.id, JSON.stringify(record)],
  );
}

export async function storedInstallations(sql: Connection): Promise<Installation[]> {
  const rows = await sql.all<{ content: string }>('SELECT content FROM sql_triggers ORDER BY id');
  return rows.map(({ content }) => JSON.parse(content));
}

/** Changes what is stored by now, or else `known`, for a trigger that has no row yet. */
export async function changeInstallation(
  sql: Connection,
  known: Installation,
  change: (current: Installation) => Partial<Installation>,
): Promise<{ before: Installation; after: Installation }> {
  const before = (await find<Installation>(sql, 'sql_triggers', known.id)) ?? known;
  const after = { ...before, ...change(before) };
  await save(sql, 'sql_triggers', after);
  return { before, after };
}

export async function forgetInstallation(sql: Connection, id: string): Promise<void> {
  await sql.run('DELETE FROM sql_triggers WHERE id = ?', id);
}

export async function readListener(sql: Connection, id: string): Promise<ListenerRecord> {
  const fresh = { id, turn: 0, copied: [], problem: null, failingSince: null, lastCopyAt: null };
  return (await find<ListenerRecord>(sql, 'sql_listeners', id)) ?? fresh;
}

export function writeListener(sql: Connection, record: ListenerRecord): Promise<void> {
  return save(sql, 'sql_listeners', record);
}

/** The runs that SQL triggers asked of one process, newest first, from before the given `seq`. */
export function listRequests(
  sql: Connection,
  process: string,
  { state, limit, before }: { state?: RunState; limit: number; before?: number },
): Promise<RunRecord[]> {
  return selectRuns(
    sql,
    `WHERE name = ? AND kind = 'process' AND seq < ? ${state ? 'AND state = ?' : ''}
      AND CAST(queued AS TEXT) LIKE '%"sqlRequest"%' ORDER BY seq DESC LIMIT ?`,
    ...[process, before ?? Number.MAX_SAFE_INTEGER, ...(state ? [state] : []), limit],
  );
}
