import type { Connection } from './database';

export async function runsCausedBy(sql: Connection, root: string): Promise<number> {
  const row = await sql.get<{ used: number }>('SELECT used FROM budgets WHERE root = ?', root);
  return row?.used ?? 0;
}

export async function spendBudget(
  sql: Connection,
  root: string,
  runs: number,
  at: string,
): Promise<void> {
  await sql.run(
    `INSERT INTO budgets VALUES (?, ?, ?)
      ON CONFLICT (root) DO UPDATE SET used = budgets.used + excluded.used, at = excluded.at`,
    ...[root, runs, at],
  );
}
