import { Refusal } from '#shared/model/problem';
import type { Column, SqlOperation } from '#shared/model/sql-trigger';
import type { Link } from '../../connections/link';
import { quoteName, quoteText, sql } from '../../connections/statement';
import { indent, lookedUp, NOTE_LENGTH, operationIn, STAGING } from './dialect';
import { stageChange, stageFault, stageLookedUp } from './dialect';
import type { Change, Design, Dialect, Hook, Procedure } from './dialect';
import { blockIn, withBlock, withoutBlock } from './fence';

const createStaging = `CREATE TABLE IF NOT EXISTS ${STAGING} (
  id BIGINT AUTO_INCREMENT PRIMARY KEY,
  token CHAR(36) DEFAULT (UUID()),
  trigger_id VARCHAR(64), table_name TEXT, operation TEXT, row_key TEXT, fault TEXT, payload LONGTEXT
) ENGINE = InnoDB CHARACTER SET utf8mb4`;

const BINARY = /binary|blob|geom|point$|linestring|polygon/;
/** A deadlock has undone the writer's whole transaction, which it must hear of. */
const HANDLERS = `DECLARE EXIT HANDLER FOR 1213 RESIGNAL;\nDECLARE EXIT HANDLER FOR SQLEXCEPTION`;
/** Only MySQL reads this comment. There the declarations in a handler clear the current error. */
const STACKED = '/*!50700 STACKED */';

const quoted = (name: string): string => quoteName('mysql', name);
const asText = (value: string): string => `CONVERT(${value} USING utf8mb4)`;

const spelling = {
  kind: 'mysql',
  into: STAGING,
  objectOf: (pairs: readonly string[]) => `JSON_OBJECT(\n${indent(pairs.join(',\n'))}\n)`,
} as const;

interface Source {
  readonly Procedure: string;
  readonly 'Create Procedure': string | null;
  readonly sql_mode: string;
  readonly character_set_client: string;
  readonly collation_connection: string;
}

function isoTime(value: string): string {
  return `TRIM(TRAILING '.' FROM TRIM(TRAILING '0' FROM DATE_FORMAT(${value}, '%Y-%m-%dT%H:%i:%s.%f')))`;
}

/** As many as a FLOAT holds. Printed as it is, it has only six. */
function sevenDigits(value: string): string {
  const magnitude = `FLOOR(LOG10(ABS(IF(${value} = 0, 1, ${value}))))`;
  return `ROUND(${value} + 0e0, 6 - ${magnitude})`;
}

function valueOf(value: string, { type }: Column): string {
  if (BINARY.test(type)) return `LOWER(HEX(${value}))`;
  if (/int$|^(bit|year)$/.test(type)) return `CAST(${value} + 0 AS DECIMAL(20))`;
  if (type === 'double') return `CONCAT(${value}) + 0`;
  if (type === 'float') return `CONCAT(${sevenDigits(value)}) + 0`;
  if (type === 'datetime') return isoTime(value);
  if (type !== 'timestamp') return asText(value);
  // In UTC, whatever the writer's time zone.
  const inUtc = `TIMESTAMP '1970-01-01 00:00:00' + INTERVAL UNIX_TIMESTAMP(${value}) SECOND`;
  return `CONCAT(${isoTime(inUtc)}, 'Z')`;
}

/** Whatever goes wrong in `staging`, the writer's transaction goes on. */
function guarded(design: Design, change: Change, staging: string): string {
  const onFault = `DECLARE docket_fault TEXT CHARACTER SET utf8mb4;
${HANDLERS} BEGIN END;
GET ${STACKED} DIAGNOSTICS CONDITION 1 docket_fault = MESSAGE_TEXT;
${stageFault(design, change, 'docket_fault')}`;
  return `BEGIN\n${indent(`${HANDLERS} BEGIN\n${indent(onFault)}\nEND;\n${staging}`)}\nEND`;
}

function createTrigger(design: Design, operation: SqlOperation): string {
  const row = operation === 'delete' ? 'OLD' : 'NEW';
  const columnOf = (column: Column): string => valueOf(`${row}.${quoted(column.name)}`, column);
  const keys = design.table.columns.filter((it) => it.isKey).map(columnOf);
  const change: Change = {
    ...spelling,
    operation: `'${operation}'`,
    key:
      keys.length > 0
        ? `LEFT(CONCAT_WS(_utf8mb4 X'09', ${keys.join(', ')}), ${NOTE_LENGTH})`
        : 'NULL',
    valueOf: columnOf,
  };
  const head = `CREATE TRIGGER ${design.id}_${operation} AFTER ${operation.toUpperCase()}`;
  const body = guarded(design, change, stageChange(design, change));
  return `${head} ON ${design.table.quoted} FOR EACH ROW\n${body}`;
}

function blockFor(design: Design, hook: Hook): string {
  const argument = (index: number): string => quoted(hook.procedure.arguments[index] ?? '');
  const change: Change = {
    ...spelling,
    operation: 'docket_operation',
    key: `LEFT(${asText(argument(hook.keyArgument))}, ${NOTE_LENGTH})`,
    valueOf: (column) => valueOf(lookedUp('mysql', hook, column), column),
  };
  const keyType = `TYPE OF ${design.table.quoted}.${quoted(hook.keyColumn.name)}`;
  const lookUp = `DECLARE docket_key ${keyType} DEFAULT ${argument(hook.keyArgument)};
${stageLookedUp(design, hook, change)}`;
  const isObject = `LOWER(${asText(argument(hook.objectArgument))}) = LOWER(${quoteText('mysql', hook.objectType)})`;
  // Unlike a trigger, a procedure would pass the staged row's id on to its caller.
  const inside = `DECLARE docket_last_id BIGINT UNSIGNED DEFAULT LAST_INSERT_ID();
DECLARE docket_operation TEXT DEFAULT ${operationIn(argument(hook.operationArgument), design.on)};
${HANDLERS} BEGIN END;
IF ${isObject} AND docket_operation IS NOT NULL THEN
${indent(guarded(design, change, `BEGIN\n${indent(lookUp)}\nEND;`))};
  DO LAST_INSERT_ID(docket_last_id);
END IF;`;
  return `BEGIN\n${indent(inside)}\nEND;`;
}

/** Under the settings that it was first made with, which it takes from the session. */
function redefine(source: Source, text: string): string[] {
  const { sql_mode: mode, character_set_client: client, collation_connection: collation } = source;
  return [
    `SET @docket_procedure = ${quoteText('mysql', text.replace('CREATE', 'CREATE OR REPLACE'))}`,
    `SET sql_mode = '${mode}', character_set_client = ${client}, collation_connection = ${collation}`,
    'EXECUTE IMMEDIATE @docket_procedure',
    `SET NAMES utf8mb4, sql_mode = ''`,
  ];
}

/** MariaDB's own error would speak only of an invalid view. */
function needing(right: string, statement: string): string {
  return `BEGIN NOT ATOMIC
  DECLARE EXIT HANDLER FOR 1356
    SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'The definer of the procedure needs ${right}.';
  ${statement};
END`;
}

/** The block has the rights of the procedure's definer, and could tell nobody that they fall short. */
function tryRights({ id, table }: Design, text: string): string[] {
  const head = text.slice(0, text.indexOf(' PROCEDURE ')).replaceAll('"', '`');
  const view = `${head.replace('CREATE', 'CREATE OR REPLACE')} SQL SECURITY DEFINER VIEW ${id} AS`;
  return [
    `${view} SELECT row_key FROM ${STAGING}`,
    needing(`INSERT on ${STAGING}`, `INSERT INTO ${id} SELECT NULL FROM DUAL WHERE FALSE`),
    `${view} SELECT * FROM ${table.quoted}`,
    needing('SELECT on the table', `SET @docket_row = (SELECT 1 FROM ${id} LIMIT 1)`),
    `DROP VIEW ${id}`,
  ];
}

async function leftOverTrial(link: Link, id: string): Promise<string[]> {
  const found = await link.rows(sql`
    SELECT 1 FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = ${id}`);
  return found.map(() => `DROP VIEW ${id}`);
}

async function sourcesOf(link: Link, id: string, also = ''): Promise<[Source, string][]> {
  const found = await link.rows<{ name: string }>(sql`
    SELECT routine_name AS name FROM information_schema.routines
    WHERE routine_schema = DATABASE() AND routine_type = 'PROCEDURE'
      AND (LOCATE(${id}, routine_definition) OR routine_name = ${also}) ORDER BY 1`);
  const sources: [Source, string][] = [];
  for (const { name } of found) {
    const [source] = await link.rows<Source>(`SHOW CREATE PROCEDURE ${quoted(name)}`);
    const text = source?.['Create Procedure'];
    if (!text) throw new Refusal('invalid', `The connection's user may not read "${name}".`);
    sources.push([source, text]);
  }
  return sources;
}

function triggersOf(link: Link, id: string): Promise<Record<'name' | 'on' | 'text', string>[]> {
  return link.rows(sql`
    SELECT trigger_name AS name, event_object_table AS \`on\`,
      CONCAT_WS(' ', action_timing, event_manipulation, event_object_table, action_statement) AS text
    FROM information_schema.triggers
    WHERE trigger_schema = DATABASE() AND LOCATE(${id}, trigger_name) = 1 ORDER BY 1`);
}

/** MySQL cannot change triggers in a transaction. The lock lets no write slip in between. */
async function replaceTriggers(link: Link, id: string, design?: Design): Promise<string[]> {
  const old = await triggersOf(link, id);
  const tables = new Set([...old.map((it) => quoted(it.on)), design?.table.quoted ?? []].flat());
  if (tables.size === 0) return [];
  return [
    `LOCK TABLES ${[...tables].map((table) => `${table} WRITE`).join(', ')}`,
    ...old.map(({ name }) => `DROP TRIGGER ${quoted(name)}`),
    ...(design?.on.map((operation) => createTrigger(design, operation)) ?? []),
    'UNLOCK TABLES',
  ];
}

export const mysql: Dialect = {
  createStaging,
  // A scan would wait for uncommitted rows, and keep new ones out meanwhile.
  deleteStaged: `DELETE ${STAGING} FROM ${STAGING} FORCE INDEX (PRIMARY)`,
  payloadBytes: 'LENGTH(payload)',

  // Only MariaDB replaces a procedure in one step, and keeps its grants.
  async procedures(link) {
    const rows = await link.rows<{ name: string; argument: string }>(`
      SELECT specific_name AS name, parameter_name AS argument FROM information_schema.parameters
      WHERE specific_schema = DATABASE() AND routine_type = 'PROCEDURE' AND VERSION() LIKE '%MariaDB%'
      ORDER BY specific_name, ordinal_position`);
    const found = new Map<string, Procedure>();
    for (const { name, argument } of rows) {
      found.set(name, { name, arguments: [...(found.get(name)?.arguments ?? []), argument] });
    }
    return [...found.values()];
  },

  async inspect(link, id) {
    const blocks = (await sourcesOf(link, id)).map(([, text]) => blockIn(text, id));
    return [...(await triggersOf(link, id)).map(({ text }) => text), ...blocks.filter(Boolean)];
  },

  async script(link, id, design) {
    const hook = design?.hook;
    const changes = (await sourcesOf(link, id, hook?.procedure.name)).flatMap(([source, text]) => {
      const bare = withoutBlock(text, id);
      if (!design || source.Procedure !== hook?.procedure.name) {
        return bare === text ? [] : redefine(source, bare);
      }
      const next = withBlock('mysql', bare, id, blockFor(design, hook));
      return [...tryRights(design, text), ...redefine(source, next)];
    });
    return [
      // While a lock is waited for, the other system's writes wait behind it.
      `SET lock_wait_timeout = 1, sql_mode = ''`,
      ...(design ? [createStaging] : []),
      ...(await leftOverTrial(link, id)),
      ...(await replaceTriggers(link, id, hook ? undefined : design)),
      ...changes,
    ];
  },
};
