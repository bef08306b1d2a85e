// What metrics and `docket doctor` ask of the store.

import type { RunState } from '#shared/model/run';
import type { Connection, Parameter } from './database';
import { readListener, storedInstallations, type ListenerRecord } from './sql-triggers';

async function count(sql: Connection, from: string, ...parameters: Parameter[]): Promise<number> {
  const text = `SELECT COUNT(*) AS count FROM ${from}`;
  return (await sql.get<{ count: number }>(text, ...parameters))?.count ?? 0;
}

export function countRunsIn(sql: Connection, state: RunState): Promise<number> {
  return count(sql, 'runs WHERE state = ?', state);
}

export function countRunsSentBefore(sql: Connection, time: string): Promise<number> {
  return count(sql, "runs WHERE state = 'sent' AND started_at < ?", time);
}

export function countOpenEntries(sql: Connection): Promise<number> {
  return count(sql, 'inbox WHERE settled_by IS NULL');
}

/** When the first of the runs that wait, and have not been put off, was queued. */
export async function longestWaiting(sql: Connection): Promise<string | undefined> {
  const row = await sql.get<{ at: string }>(
    "SELECT created_at AS at FROM runs WHERE state = 'pending' AND due IS NULL ORDER BY seq LIMIT 1",
  );
  return row?.at;
}

/** Those of the connections that have a SQL trigger installed. */
export async function watchedListeners(sql: Connection): Promise<ListenerRecord[]> {
  const installed = (await storedInstallations(sql)).filter((it) => it.fingerprint !== null);
  const names = new Set(installed.map(({ connection }) => connection.name));
  return Promise.all([...names].map((name) => readListener(sql, name)));
}

/** What the database finds wrong with itself. On SQLite, this reads all of it. */
export async function damageIn(sql: Connection): Promise<string[]> {
  return (await sql.all<{ fault: string }>(sql.dialect.damage)).map(({ fault }) => fault);
}

/** The time on the database's machine, in milliseconds. */
export async function databaseTime(sql: Connection): Promise<number> {
  const row = await sql.get<{ seconds: number }>(`SELECT ${sql.dialect.seconds} AS seconds`);
  return (row?.seconds ?? 0) * 1000;
}

/** By the clock of the server that made it. */
export async function lastChangeTime(sql: Connection): Promise<string | undefined> {
  const row = await sql.get<{ at: string | null }>('SELECT MAX(updated_at) AS at FROM documents');
  return row?.at ?? undefined;
}
