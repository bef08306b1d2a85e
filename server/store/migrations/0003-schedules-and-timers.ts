import type { Dialect } from '../database';

export function schedulesAndTimers({ types, clustered }: Dialect): string[] {
  const { text } = types;
  return [
    // One row for each active schedule. Times here and below are in milliseconds.
    `CREATE TABLE schedules (
      name ${text} PRIMARY KEY,
      start BIGINT NOT NULL,
      checked BIGINT NOT NULL,
      due BIGINT,
      run ${text}
    )`,

    // A row with a basis and no `due` has fired. `earliest` keeps it from firing again at once.
    `CREATE TABLE timers (
      name ${text} NOT NULL,
      document ${text} NOT NULL,
      basis ${text},
      due BIGINT,
      earliest BIGINT NOT NULL,
      PRIMARY KEY (name, document)
    ) ${clustered}`,
    'CREATE INDEX timers_due ON timers (name, due) WHERE due IS NOT NULL',
  ];
}
