import type { Dialect } from '../database';

export function queueAndSecrets({ types }: Dialect): string[] {
  const { text, json } = types;
  return [
    // `ready` marks the pending runs that may start now, so that finding one never means a search.
    `CREATE TABLE runs (
      id ${text} PRIMARY KEY,
      seq BIGINT NOT NULL,
      kind ${text} NOT NULL,
      name ${text} NOT NULL,
      label ${text} NOT NULL,
      type ${text},
      document ${text},
      lane ${text},
      priority INTEGER NOT NULL,
      root ${text},
      state ${text} NOT NULL,
      ready INTEGER NOT NULL,
      attempts INTEGER NOT NULL,
      server ${text},
      created_at ${text} NOT NULL,
      due ${text},
      started_at ${text},
      finished_at ${text},
      progress ${json},
      error ${json},
      queued ${json} NOT NULL,
      sealed ${text},
      trace ${json}
    )`,
    'CREATE INDEX runs_ready ON runs (ready DESC, priority DESC, seq) WHERE ready > 0',
    `CREATE INDEX runs_in_lane ON runs (lane, state, ready, priority DESC, seq)
      WHERE lane IS NOT NULL AND finished_at IS NULL`,
    'CREATE INDEX runs_due ON runs (due) WHERE due IS NOT NULL',
    'CREATE INDEX runs_by_arrival ON runs (seq)',
    'CREATE INDEX runs_by_state ON runs (state, seq)',
    'CREATE INDEX runs_by_name ON runs (name, seq)',
    'CREATE INDEX runs_by_document ON runs (document, seq) WHERE document IS NOT NULL',

    // The documents that a bulk, scheduled or event action refused or failed on.
    `CREATE TABLE run_refusals (
      run ${text} NOT NULL,
      position INTEGER NOT NULL,
      document ${text} NOT NULL,
      problem ${json} NOT NULL,
      trace ${json},
      PRIMARY KEY (run, position)
    )`,

    // The documents that a bulk action has done, if it is to export them or import their files.
    `CREATE TABLE run_documents (
      run ${text} NOT NULL,
      id ${text} NOT NULL,
      document ${json} NOT NULL,
      PRIMARY KEY (run, id)
    )`,

    `CREATE TABLE holds (lane ${text} PRIMARY KEY)`,

    // How many runs each first run has caused, through any number of others.
    `CREATE TABLE budgets (root ${text} PRIMARY KEY, used INTEGER NOT NULL, at ${text} NOT NULL)`,
    'CREATE INDEX budgets_by_age ON budgets (at)',

    `CREATE TABLE claims (document ${text} PRIMARY KEY, run ${text} NOT NULL, server ${text})`,

    `CREATE TABLE journal (
      run ${text} NOT NULL,
      effect ${text} NOT NULL,
      request ${text} NOT NULL,
      answer ${text} NOT NULL,
      at ${text} NOT NULL,
      PRIMARY KEY (run, effect)
    )`,
    'CREATE INDEX journal_by_age ON journal (at)',

    `CREATE TABLE secrets (name ${text} PRIMARY KEY, sealed ${text} NOT NULL, set_at ${text} NOT NULL)`,
  ];
}
