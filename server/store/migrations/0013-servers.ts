import type { Dialect } from '../database';

export function servers({ types }: Dialect): string[] {
  return [
    // What each commit was about, for the other servers. Only a shared database has any.
    `CREATE TABLE notices (through BIGINT PRIMARY KEY, notice ${types.json} NOT NULL)`,
  ];
}
