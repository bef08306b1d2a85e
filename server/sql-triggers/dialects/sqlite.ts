import type { SqlOperation } from '#shared/model/sql-trigger';
import type { Link } from '../../connections/link';
import { quoteName, sql } from '../../connections/statement';
import { indent, keyColumns, NOTE_LENGTH, stageChange, STAGING } from './dialect';
import type { Design, Dialect } from './dialect';

const createStaging = `CREATE TABLE IF NOT EXISTS ${STAGING} (
  id INTEGER PRIMARY KEY,
  token TEXT DEFAULT (hex(randomblob(16))),
  trigger_id TEXT, table_name TEXT, operation TEXT, row_key TEXT, fault TEXT, payload TEXT
)`;

/** Any column may hold any kind of value. JSON takes no bytes, and would round a fraction. */
function valueOf(value: string): string {
  const real = `json(replace(quote(${value}), 'Inf', '9e999'))`;
  return `CASE typeof(${value}) WHEN 'blob' THEN lower(hex(${value})) WHEN 'real' THEN ${real} ELSE ${value} END`;
}

function createTrigger(design: Design, operation: SqlOperation): string {
  const row = operation === 'delete' ? 'OLD' : 'NEW';
  const keys = keyColumns('sqlite', design, row).map(
    (it) => `CASE typeof(${it}) WHEN 'blob' THEN lower(hex(${it})) ELSE ${it} END`,
  );
  const staging = stageChange(design, {
    kind: 'sqlite',
    into: STAGING,
    operation: `'${operation}'`,
    key: `substr(${keys.join(' || char(9) || ') || `${row}.rowid`}, 1, ${NOTE_LENGTH})`,
    valueOf: ({ name }) => valueOf(`${row}.${quoteName('sqlite', name)}`),
    objectOf: (pairs) => `json_object(\n${indent(pairs.join(',\n'))}\n)`,
  });
  const head = `CREATE TRIGGER ${design.id}_${operation} AFTER ${operation.toUpperCase()}`;
  return `${head} ON ${design.table.quoted} BEGIN\n${indent(staging)}\nEND`;
}

function triggersOf(link: Link, id: string): Promise<{ name: string; sql: string }[]> {
  return link.rows(
    sql`SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND instr(name, ${id}) = 1 ORDER BY name`,
  );
}

export const sqlite: Dialect = {
  createStaging,
  deleteStaged: `DELETE FROM ${STAGING}`,
  payloadBytes: 'length(CAST(payload AS BLOB))',
  procedures: async () => [],
  inspect: async (link, id) => (await triggersOf(link, id)).map((it) => it.sql),
  async script(link, id, design) {
    const old = await triggersOf(link, id);
    return [
      'BEGIN IMMEDIATE',
      ...old.map(({ name }) => `DROP TRIGGER ${quoteName('sqlite', name)}`),
      ...(design ? [createStaging, ...design.on.map((it) => createTrigger(design, it))] : []),
      'COMMIT',
    ];
  },
};
