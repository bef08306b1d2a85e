import type { Connection } from './database';

export async function lastNumber(sql: Connection, name: string): Promise<number> {
  const row = await sql.get<{ last: number }>('SELECT last FROM sequences WHERE name = ?', name);
  return row?.last ?? 0;
}

export async function setLastNumber(sql: Connection, name: string, last: number): Promise<void> {
  await sql.run(
    'INSERT INTO sequences VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET last = excluded.last',
    ...[name, last],
  );
}
