import type { Dialect } from '../database';

export function files({ types, clustered }: Dialect): string[] {
  const { text } = types;
  return [
    // Each user delivers a file's bytes themselves. Until they have, their row is a promise.
    `CREATE TABLE uploads (
      hash ${text} NOT NULL,
      uploader ${text} NOT NULL,
      is_whole INTEGER NOT NULL,
      at ${text} NOT NULL,
      PRIMARY KEY (hash, uploader)
    ) ${clustered}`,

    // Where a file is or was, in a document or an open inbox entry, and whose upload it rests on.
    `CREATE TABLE holdings (
      hash ${text} NOT NULL,
      kind ${text} NOT NULL,
      holder ${text} NOT NULL,
      path ${text} NOT NULL,
      uploader ${text} NOT NULL,
      PRIMARY KEY (hash, kind, holder, path)
    ) ${clustered}`,
    "CREATE INDEX holdings_of_entries ON holdings (holder) WHERE kind = 'entry'",

    // What counts against a user's limit: their uploads, whole or not, that nothing holds yet.
    `CREATE TABLE loose_uploads (
      uploader ${text} NOT NULL,
      name ${text} NOT NULL,
      size BIGINT NOT NULL,
      at ${text} NOT NULL,
      PRIMARY KEY (uploader, name)
    ) ${clustered}`,
  ];
}
