import { randomUUID } from 'node:crypto';
import type { Connection } from './database';

export interface Head {
  /** Random, and new whenever the database is replaced by an earlier state of itself. */
  readonly epoch: string;
  /** Taken from a locked row, because database sequences and clocks commit out of order. */
  readonly seq: number;
  readonly config: number;
  /** The last one applied. It shares the locked row, so that no writer can miss an upgrade. */
  readonly migration: number;
}

export function newEpoch(): string {
  return randomUUID().slice(0, 13);
}

async function selectHead(sql: Connection, suffix: string): Promise<Head> {
  const head = await sql.get<Head>(`SELECT epoch, seq, config, migration FROM head ${suffix}`);
  if (!head) throw new Error('The database has not been migrated.');
  return head;
}

export function readHead(sql: Connection): Promise<Head> {
  return selectHead(sql, '');
}

/** Whoever holds this lock is the only writer, on any server. */
export function lockHead(sql: Connection): Promise<Head> {
  return selectHead(sql, sql.dialect.forUpdate);
}

export async function writeHead(sql: Connection, { seq, config }: Head): Promise<void> {
  await sql.run('UPDATE head SET seq = ?, config = ?', seq, config);
}

export async function renewEpoch(sql: Connection): Promise<void> {
  await sql.run('UPDATE head SET epoch = ?', newEpoch());
}
