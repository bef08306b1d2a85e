import type { Dialect } from '../database';

export function draft({ types }: Dialect): string[] {
  return [`CREATE TABLE draft_updates (seq BIGINT PRIMARY KEY, bytes ${types.bytes} NOT NULL)`];
}
