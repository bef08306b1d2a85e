import type { AuditEntry } from '#shared/model/audit';
import type { Connection, Parameter } from './database';

const BATCH = 200;

export interface AuditFilter {
  /** Who acted, or what was acted on. */
  readonly name?: string;
  readonly act?: string;
  readonly refused?: boolean;
  readonly since?: string;
  readonly until?: string;
  readonly cursor?: string;
  readonly limit: number;
}

export async function addAuditEntry(sql: Connection, entry: AuditEntry): Promise<void> {
  const { id, at, username, address, act, route, subject, refusal, details } = entry;
  await sql.run(
    'INSERT INTO audit VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
    ...[id, at, username, address, act, route, subject, refusal, JSON.stringify(details)],
  );
}

/** Newest first. */
export async function listAudit(sql: Connection, filter: AuditFilter): Promise<AuditEntry[]> {
  const conditions = ['1 = 1'];
  const parameters: Parameter[] = [];
  function narrow(condition: string, ...values: string[]): void {
    conditions.push(condition);
    parameters.push(...values);
  }
  const { name, act, refused, since, until, cursor, limit } = filter;
  if (name) narrow('(username = ? OR subject = ?)', name, name);
  if (act) narrow('act = ?', act);
  if (refused !== undefined) narrow(refused ? 'refusal IS NOT NULL' : 'refusal IS NULL');
  if (since) narrow('at >= ?', since);
  if (until) narrow('at < ?', until);
  if (cursor) narrow('id < ?', cursor);

  const rows = await sql.all<Omit<AuditEntry, 'details'> & { details: string }>(
    `SELECT * FROM audit WHERE ${conditions.join(' AND ')} ORDER BY id DESC LIMIT ?`,
    ...[...parameters, limit],
  );
  return rows.map((row) => ({ ...row, details: JSON.parse(row.details) }));
}

export async function auditedActs(sql: Connection): Promise<string[]> {
  const rows = await sql.all<{ act: string }>('SELECT DISTINCT act FROM audit ORDER BY act');
  return rows.map(({ act }) => act);
}

export async function pruneAudit(sql: Connection, before: string): Promise<boolean> {
  const old = `SELECT id FROM audit WHERE at < ? LIMIT ${BATCH}`;
  return (await sql.run(`DELETE FROM audit WHERE id IN (${old})`, before)) > 0;
}
