import type { Dialect } from '../database';

export function visitors({ types }: Dialect): string[] {
  const { text, json } = types;
  return [
    `CREATE TABLE visitors (
      id ${text} PRIMARY KEY,
      hash ${text} NOT NULL UNIQUE,
      document ${text} NOT NULL,
      visitor ${json} NOT NULL,
      revoked_by ${text}
    )`,
    'CREATE INDEX visitors_by_document ON visitors (document)',
  ];
}
