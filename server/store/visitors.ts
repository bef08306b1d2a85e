import type { Visitor } from '#shared/model/visitor';
import type { Connection } from './database';

export interface VisitorRecord extends Visitor {
  readonly revokedBy: string | null;
}

export async function visitorsBy(
  sql: Connection,
  column: 'id' | 'hash' | 'document',
  value: string,
): Promise<VisitorRecord[]> {
  const rows = await sql.all<{ visitor: string; revokedBy: string | null }>(
    `SELECT visitor, revoked_by AS "revokedBy" FROM visitors WHERE ${column} = ?`,
    value,
  );
  return rows.map(({ visitor, revokedBy }) => ({ ...JSON.parse(visitor), revokedBy }));
}

/** The retry of a run that was not transactional adds the same visitor again, to no effect. */
export async function addVisitor(sql: Connection, visitor: Visitor, hash: string): Promise<void> {
  const row = [visitor.id, hash, visitor.document, JSON.stringify(visitor)];
  await sql.run('INSERT INTO visitors VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO NOTHING', ...row);
}

export async function revokeVisitor(sql: Connection, id: string, by: string): Promise<void> {
  await sql.run('UPDATE visitors SET revoked_by = ? WHERE id = ? AND revoked_by IS NULL', by, id);
}
