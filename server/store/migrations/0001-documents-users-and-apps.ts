import type { Dialect } from '../database';

export function documentsUsersAndApps({ types, clustered, functions }: Dialect): string[] {
  const { text, json, searched, bytes } = types;
  return [
    ...functions,

    // One row. `seq` orders all changes, and `config` counts those to the app, users and tokens.
    // Every release reads `migration` to learn whether it may go on, so that column must stay.
    `CREATE TABLE head (
      epoch ${text} NOT NULL,
      seq BIGINT NOT NULL,
      config BIGINT NOT NULL,
      migration INTEGER NOT NULL
    )`,

    `CREATE TABLE apps (
      version INTEGER PRIMARY KEY,
      file ${text} NOT NULL,
      ledger ${json} NOT NULL,
      published_by ${text} NOT NULL,
      published_at ${text} NOT NULL
    )`,

    `CREATE TABLE users (
      username ${text} PRIMARY KEY,
      display_name ${text} NOT NULL,
      email ${text},
      user_groups ${json} NOT NULL,
      admin INTEGER NOT NULL,
      active INTEGER NOT NULL,
      password_hash ${text},
      config BIGINT NOT NULL
    )`,
    'CREATE INDEX users_by_config ON users (config)',

    `CREATE TABLE tokens (
      hash ${text} PRIMARY KEY,
      id ${text} NOT NULL UNIQUE,
      username ${text} NOT NULL,
      name ${text},
      created_at ${text} NOT NULL,
      expires_at ${text},
      used_at ${text},
      method ${text},
      address ${text},
      browser ${text}
    )`,
    'CREATE INDEX tokens_by_user ON tokens (username)',

    // A deleted document keeps an empty row, so that devices hear of it and its id stays taken.
    `CREATE TABLE documents (
      id ${text} PRIMARY KEY,
      type ${text} NOT NULL,
      status ${text} NOT NULL,
      version INTEGER NOT NULL,
      seq BIGINT NOT NULL,
      deleted INTEGER NOT NULL,
      created_by ${text} NOT NULL,
      created_at ${text} NOT NULL,
      updated_at ${text} NOT NULL,
      status_at ${text} NOT NULL,
      audience ${json} NOT NULL,
      members ${searched},
      comments ${json},
      fields ${searched} NOT NULL,
      state ${bytes} NOT NULL
    )`,
    'CREATE INDEX documents_by_change ON documents (type, seq)',
    'CREATE INDEX documents_by_id ON documents (type, id) WHERE deleted = 0',
    'CREATE INDEX documents_by_status ON documents (type, status, id) WHERE deleted = 0',

    // Who must hear of each document's last change. A row outlives its principal's access.
    `CREATE TABLE audiences (
      principal ${text} NOT NULL,
      type ${text} NOT NULL,
      seq BIGINT NOT NULL,
      document ${text} NOT NULL,
      PRIMARY KEY (principal, type, seq)
    ) ${clustered}`,

    // A replay finds its place by `at` and by `command`, which is set if a device sent one.
    `CREATE TABLE history (
      document ${text} NOT NULL,
      version INTEGER NOT NULL,
      entry ${json} NOT NULL,
      at ${text},
      command ${text},
      PRIMARY KEY (document, version)
    )`,

    `CREATE TABLE sequences (name ${text} PRIMARY KEY, last BIGINT NOT NULL)`,

    `CREATE TABLE receipts (
      id ${text} PRIMARY KEY,
      username ${text} NOT NULL,
      device ${text},
      seq BIGINT NOT NULL,
      fingerprint ${text},
      answer ${json} NOT NULL
    )`,
    'CREATE INDEX receipts_by_device ON receipts (device, seq) WHERE device IS NOT NULL',

    `CREATE TABLE inbox (
      id ${text} PRIMARY KEY,
      username ${text} NOT NULL,
      seq BIGINT NOT NULL,
      settled_by ${text},
      entry ${json} NOT NULL
    )`,
    'CREATE INDEX inbox_by_user ON inbox (username, seq)',
    'CREATE INDEX inbox_open ON inbox (seq) WHERE settled_by IS NULL',
  ];
}
