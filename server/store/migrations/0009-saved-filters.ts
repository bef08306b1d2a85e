import type { Dialect } from '../database';

export function savedFilters({ types }: Dialect): string[] {
  const { text, json } = types;
  return [
    `CREATE TABLE saved_filters (
      username ${text} NOT NULL,
      id ${text} NOT NULL,
      content ${json} NOT NULL,
      PRIMARY KEY (username, id)
    )`,
  ];
}
