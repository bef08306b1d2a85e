import type { Column, ConnectionKind, SqlOperation } from '#shared/model/sql-trigger';
import type { Link } from '../../connections/link';
import type { Table } from '../../connections/schema';
import { quoteName, quoteText } from '../../connections/statement';

export const STAGING = 'docket_staging';

/** A staged row's key and fault are cut to this length. */
export const NOTE_LENGTH = 500;

export interface Procedure {
  readonly name: string;
  readonly arguments: readonly string[];
}

/** How a post-transaction procedure is told of a change. Arguments are counted from 0. */
export interface Hook {
  readonly procedure: Procedure;
  readonly objectType: string;
  readonly objectArgument: number;
  readonly operationArgument: number;
  readonly keyArgument: number;
  readonly keyColumn: Column;
}

/** A SQL trigger with each of its names found in the live schema. */
export interface Design {
  readonly id: string;
  readonly table: Table;
  readonly on: readonly SqlOperation[];
  /** For each parameter a column, or one of `CHANGE_FACTS`. */
  readonly parameters: ReadonlyMap<string, Column | string>;
  readonly hook?: Hook;
}

/** All that differs between databases in installing a SQL trigger. */
export interface Dialect {
  /** Creates the staging table unless it is there. */
  readonly createStaging: string;
  /** Starts a DELETE from it that touches no rows but those that it names by id. */
  readonly deleteStaged: string;
  readonly payloadBytes: string;
  procedures(link: Link): Promise<Procedure[]>;
  /** The definitions of all that the database holds for this id. */
  inspect(link: Link, id: string): Promise<string[]>;
  /** The statements that replace whatever it holds for this id by `design`, or by nothing. */
  script(link: Link, id: string, design?: Design): Promise<string[]>;
}

/** SQL expressions for one change, and a dialect's ways to spell them. */
export interface Change {
  readonly kind: ConnectionKind;
  /** The staging table. */
  readonly into: string;
  readonly operation: string;
  readonly key: string;
  /** The value of a column, in the form that a connection would read. */
  valueOf(column: Column): string;
  /** Makes JSON text of `'name', value` pairs. */
  objectOf(pairs: readonly string[]): string;
}

const COLUMNS = 'trigger_id, table_name, operation, row_key';

function headOf({ id, table }: Design, { kind, operation, key }: Change): string {
  return [quoteText(kind, id), quoteText(kind, table.name), operation, key].join(', ');
}

/** `fault` and `from` are for a row that has to be looked up, and may not be there. */
export function stageChange(design: Design, change: Change, fault = 'NULL', from = ''): string {
  const { kind, into, operation, key } = change;
  const facts = { $operation: operation, $table: quoteText(kind, design.table.name), $key: key };
  const pairs = [...design.parameters].map(([name, source]) => {
    const value = typeof source === 'string' ? facts[source as '$key'] : change.valueOf(source);
    return `${quoteText(kind, name)}, ${value}`;
  });
  return [
    `INSERT INTO ${into} (${COLUMNS}, fault, payload)`,
    `SELECT ${headOf(design, change)}, ${fault},`,
    `${indent(change.objectOf(pairs))}${from && `\n${from}`};`,
  ].join('\n');
}

/** What is staged when the change itself could not be. */
export function stageFault(design: Design, change: Change, fault: string): string {
  return `INSERT INTO ${change.into} (${COLUMNS}, fault)\nSELECT ${headOf(design, change)}, ${fault};`;
}

/** Looks the row up by the variable `docket_key`. Of a deleted row only that is left. */
export function stageLookedUp(design: Design, hook: Hook, change: Change): string {
  const found = `docket_row.${quoteName(change.kind, hook.keyColumn.name)}`;
  const fault = `CASE WHEN ${found} IS NULL AND ${change.operation} <> 'delete' THEN 'No row has this key.' END`;
  const from = `FROM (SELECT 1) AS docket_one LEFT JOIN ${design.table.quoted} AS docket_row ON ${found} = docket_key`;
  return stageChange(design, change, fault, from);
}

export function lookedUp(kind: ConnectionKind, hook: Hook, column: Column): string {
  return column === hook.keyColumn ? 'docket_key' : `docket_row.${quoteName(kind, column.name)}`;
}

/** SAP Business One adds, updates, cancels, closes (L) and deletes. */
const CODES: Record<SqlOperation, string> = {
  insert: "'A', 'I', 'INSERT'",
  update: "'U', 'C', 'L', 'UPDATE'",
  delete: "'D', 'DELETE'",
};

/** The operation that a procedure's argument stands for, or NULL for one that does not count. */
export function operationIn(argument: string, on: readonly SqlOperation[]): string {
  const cases = on.map((it) => `WHEN upper(${argument}) IN (${CODES[it]}) THEN '${it}'`);
  return `CASE\n${indent(cases.join('\n'))}\nEND`;
}

export function keyColumns(kind: ConnectionKind, { table }: Design, row: string): string[] {
  return table.columns.filter((it) => it.isKey).map((it) => `${row}.${quoteName(kind, it.name)}`);
}

/** Moves each line right. A line break inside a quoted name or text is left as it is. */
export function indent(text: string, by = '  '): string {
  return by + text.replace(/'[^']*'|"[^"]*"|`[^`]*`|\n/g, (it) => (it === '\n' ? it + by : it));
}
