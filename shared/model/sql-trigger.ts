import * as z from 'zod';
import { label, name } from './name-schemas';

export const CONNECTION_KINDS = ['postgres', 'mysql', 'sqlite'] as const;
export const SQL_OPERATIONS = ['insert', 'update', 'delete'] as const;

/** As the other database spells it, without quotes. */
const identifier = (missing: string): z.ZodString => z.string(missing).min(1, missing).max(300);

/** Someone else's database. `secret` names the secret that holds its URL, or for SQLite its path. */
export const connection = z.strictObject({
  name,
  label: label.optional(),
  kind: z.enum(CONNECTION_KINDS),
  secret: z.string().min(1),
});

export const sqlTrigger = z.strictObject({
  name,
  label: label.optional(),
  process: z.string('Choose a process'),
  connection: z.string('Choose a connection'),
  table: identifier('Choose a table'),
  on: z.array(z.enum(SQL_OPERATIONS), 'Choose an operation').min(1, 'Choose an operation'),
  /** For each parameter of the process, the column that fills it. */
  parameters: z.record(z.string(), identifier('Choose a column')).default({}),
  /** A procedure that the other system calls after each transaction. It replaces a native trigger. */
  procedure: identifier('Choose a procedure').optional(),
  /** What the procedure is given for this table, if that is not the table's name. */
  objectType: identifier('Give the object type').optional(),
  /** The procedure's arguments, if they are not its first, its second and its last. */
  objectArgument: identifier('Choose an argument').optional(),
  operationArgument: identifier('Choose an argument').optional(),
  keyArgument: identifier('Choose an argument').optional(),
  /** The column that the key argument speaks of, if that is not the primary key. */
  keyColumn: identifier('Choose a column').optional(),
});

/** These mean something only together with `procedure`. */
export const PROCEDURE_SETTINGS = [
  'objectType',
  'objectArgument',
  'operationArgument',
  'keyArgument',
  'keyColumn',
] as const;

export type ConnectionDefinition = z.output<typeof connection>;
export type ConnectionKind = ConnectionDefinition['kind'];
export type SqlTriggerDefinition = z.output<typeof sqlTrigger>;
export type SqlOperation = (typeof SQL_OPERATIONS)[number];

/** What a parameter may be filled with besides a column. */
export const CHANGE_FACTS = ['$operation', '$table', '$key'] as const;

export interface Column {
  readonly name: string;
  /** In the database's own words, in lower case. */
  readonly type: string;
  readonly isKey: boolean;
}

/** The change in another database that a process was started for. */
export interface SqlRequest {
  readonly trigger: string;
  readonly table: string;
  readonly operation: SqlOperation;
  /** The row's primary key. The columns of a compound one have tabs between them. */
  readonly key: string | null;
  /** Why the row's values could not be read. Such a request can only fail. */
  readonly fault?: string;
}
