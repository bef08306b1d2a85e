import type { Dialect } from '../database';

export function devices({ types, clustered }: Dialect): string[] {
  const { text, json } = types;
  return [
    `CREATE TABLE devices (
      username ${text} NOT NULL,
      id ${text} NOT NULL,
      token ${text} NOT NULL UNIQUE,
      seen_at ${text} NOT NULL,
      clock_error BIGINT NOT NULL,
      report ${json},
      server ${text},
      socket ${text},
      PRIMARY KEY (username, id)
    ) ${clustered}`,

    `CREATE TABLE enrolments (
      username ${text} PRIMARY KEY,
      hash ${text} NOT NULL UNIQUE,
      name ${text},
      expires_at ${text} NOT NULL,
      issued_by ${text} NOT NULL
    )`,
  ];
}
