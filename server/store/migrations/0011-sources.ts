import type { Dialect } from '../database';

export function sources({ types, clustered }: Dialect): string[] {
  const { text, json } = types;
  return [
    `CREATE TABLE sources (name ${text} PRIMARY KEY, state ${json} NOT NULL)`,

    // Every crawl touches each of these rows, so they hold no more than it needs to pass one over.
    `CREATE TABLE source_items (
      source ${text} NOT NULL,
      key ${text} NOT NULL,
      hash ${text} NOT NULL,
      listing BIGINT NOT NULL,
      result ${text} NOT NULL,
      PRIMARY KEY (source, key)
    ) ${clustered}`,

    // Each item as it was last published, for its next update and its deletion.
    `CREATE TABLE source_contents (
      source ${text} NOT NULL,
      key ${text} NOT NULL,
      recipe ${text} NOT NULL,
      handled ${json} NOT NULL,
      PRIMARY KEY (source, key)
    )`,

    // The documents, files and accounts that each item publishes to, as hashes.
    `CREATE TABLE source_targets (
      source ${text} NOT NULL,
      key ${text} NOT NULL,
      target ${text} NOT NULL,
      PRIMARY KEY (source, key, target)
    ) ${clustered}`,
    'CREATE INDEX source_targets_by_target ON source_targets (source, target)',

    // The documents that an item has let go of, until a listing has come to its end.
    `CREATE TABLE source_releases (
      source ${text} NOT NULL,
      document ${text} NOT NULL,
      target ${text} NOT NULL,
      key ${text} NOT NULL,
      PRIMARY KEY (source, document)
    ) ${clustered}`,

    // What a source last gave each document whose edits it keeps.
    `CREATE TABLE source_values (
      source ${text} NOT NULL,
      document ${text} NOT NULL,
      given ${json} NOT NULL,
      PRIMARY KEY (document, source)
    )`,

    `CREATE TABLE source_failures (
      source ${text} NOT NULL,
      id ${text} NOT NULL,
      listing BIGINT NOT NULL,
      failure ${json} NOT NULL,
      PRIMARY KEY (source, id)
    )`,

    // The accounts that identity crawls keep, with what the source last said of each.
    `CREATE TABLE source_users (
      username ${text} PRIMARY KEY,
      source ${text} NOT NULL,
      given ${json} NOT NULL
    )`,
  ];
}
