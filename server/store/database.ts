import type { FilterDialect } from './filter-sql';

export type Parameter = string | number | Uint8Array | null;

/** What differs between databases. Every other line of SQL in the store is written once. */
export interface Dialect extends FilterDialect {
  /** Column types: text that compares by code point, a JSON value, and bytes. */
  readonly types: { readonly text: string; readonly json: string; readonly bytes: string };
  /** Ends a CREATE TABLE whose rows are small and found by their primary key. */
  readonly clustered: string;
  /** Ends a SELECT that must keep other writers out until the transaction ends. */
  readonly forUpdate: string;
}

/** Runs SQL with `?` placeholders. JSON comes back as text, and every integer as a number. */
export interface Connection {
  readonly dialect: Dialect;
  all<Row>(text: string, ...parameters: Parameter[]): Promise<Row[]>;
  get<Row>(text: string, ...parameters: Parameter[]): Promise<Row | undefined>;
  /** Resolves with the number of rows changed. */
  run(text: string, ...parameters: Parameter[]): Promise<number>;
}

/** The store interface: all that a database must supply. `testing/contract.ts` tests it. */
export interface Database {
  /** Whether its statements run in this thread, so that nothing else could run beside them. */
  readonly isInProcess: boolean;
  /** Sees only what is committed. Two reads may see different commits. */
  readonly reader: Connection;
  /** Every read in `work` sees the same commit. */
  snapshot<T>(work: (sql: Connection) => Promise<T>): Promise<T>;
  /** All or nothing, and on disk before it resolves (G3). */
  transaction<T>(work: (sql: Connection) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}
