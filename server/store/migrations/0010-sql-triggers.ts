import type { Dialect } from '../database';

export function sqlTriggers({ types }: Dialect): string[] {
  const { text, json } = types;
  return [
    // A row outlives its trigger's definition, until the other database is rid of the trigger.
    `CREATE TABLE sql_triggers (id ${text} PRIMARY KEY, content ${json} NOT NULL)`,
    `CREATE TABLE sql_listeners (id ${text} PRIMARY KEY, content ${json} NOT NULL)`,
  ];
}
