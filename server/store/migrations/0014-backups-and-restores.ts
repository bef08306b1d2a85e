import type { Dialect } from '../database';

export function backupsAndRestores({ types }: Dialect): string[] {
  const { text, json } = types;
  return [
    // The backups that servers have made or tried. One that is running renews `seen_at`.
    `CREATE TABLE backups (
      id ${text} PRIMARY KEY,
      state ${text} NOT NULL,
      started_by ${text},
      started_at ${text} NOT NULL,
      seen_at ${text} NOT NULL,
      bytes BIGINT,
      note ${text}
    )`,

    // At most one row: the last restore.
    `CREATE TABLE restores (
      at ${text} PRIMARY KEY,
      backup_at ${text} NOT NULL,
      is_replaying INTEGER NOT NULL,
      is_withholding INTEGER NOT NULL
    )`,

    // The chains of runs that may have reached out before a restore, and the runs stopped for it.
    `CREATE TABLE withheld_roots (root ${text} PRIMARY KEY)`,
    `CREATE TABLE withheld_runs (run ${text} PRIMARY KEY, is_open INTEGER NOT NULL)`,

    // Commands that devices gave back and that cannot be applied yet. `place` is their first order.
    `CREATE TABLE replays (
      id ${text} PRIMARY KEY,
      place ${text} NOT NULL UNIQUE,
      obstacle ${text} NOT NULL,
      awaits ${text},
      offer ${json} NOT NULL
    )`,

    // Documents as devices last had them, where the restored server may not.
    `CREATE TABLE strays (
      document ${text} NOT NULL,
      username ${text} NOT NULL,
      content ${json} NOT NULL,
      PRIMARY KEY (document, username)
    )`,
  ];
}
