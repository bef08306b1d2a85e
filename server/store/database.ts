import type { FilterDialect } from './filter-sql';

export type Parameter = string | number | Uint8Array | null;

/** What differs between databases. Every other line of SQL in the store is written once. */
export interface Dialect extends FilterDialect {
  /** Column types: text that compares by code point, JSON, JSON that filters look into, and bytes. */
  readonly types: Readonly<Record<'text' | 'json' | 'searched' | 'bytes', string>>;
  /** Ends a CREATE TABLE whose rows are small and found by their primary key. */
  readonly clustered: string;
  /** Ends a SELECT that must keep other writers out until the transaction ends. */
  readonly forUpdate: string;
  /** Statements that make servers take turns to migrate, and that define what filters call. */
  readonly lockSchema: readonly string[];
  readonly functions: readonly string[];
  /** Queries for the `name` of each table, and of each column of one's primary key, in order. */
  readonly tables: string;
  readonly keyColumns: string;
  /** A query for each `fault` that the database finds in itself, and its time in seconds. */
  readonly damage: string;
  readonly seconds: string;
  /** What `in_time` takes, to let a statement that is about to start run for so long. */
  deadline(seconds: number): number;
}

/**
 * Runs SQL with `?` placeholders. JSON comes back as text, and every integer as a number. In a
 * transaction, statements that are sent without waiting run in order and share one round trip.
 */
export interface Connection {
  readonly dialect: Dialect;
  /** Set by `timeLimited`. */
  readonly searchSeconds?: number;
  all<Row>(text: string, ...parameters: Parameter[]): Promise<Row[]>;
  /** Where statements run in this thread: gives undefined for a search that would hold others up. */
  allIfQuick?<Row>(text: string, ...parameters: Parameter[]): Promise<Row[] | undefined>;
  get<Row>(text: string, ...parameters: Parameter[]): Promise<Row | undefined>;
  /** Resolves with the number of rows changed. */
  run(text: string, ...parameters: Parameter[]): Promise<number>;
}

/** How the servers that share a database know of each other. */
export interface Switchboard {
  join(server: string, hear: (message: string) => void): Promise<Line>;
  /** Reaches every server that is on the line just then, in a message of a few kilobytes. */
  tell(message: string): Promise<void>;
}

/** A server that does not use its line every few seconds is taken off it. */
export interface Line {
  /** Those that are on the line, the oldest first. */
  servers(): Promise<string[]>;
  close(): Promise<void>;
}

/** The database cannot be reached. A commit that ends so may or may not stand. */
export class StoreUnavailable extends Error {
  readonly code = 'unavailable';

  constructor(cause: unknown) {
    const { message, code } = cause as NodeJS.ErrnoException;
    super(`The database cannot be reached: ${message || code}`, { cause });
  }
}

/** The store interface: all that a database must supply. `testing/contract.ts` tests it. */
export interface Database {
  /** Whether its statements run in this thread, so that nothing else could run beside them. */
  readonly isInProcess: boolean;
  /** Sees only what is committed. Two reads may see different commits. */
  readonly reader: Connection;
  /** Where statements run in this thread: does what the reader would, in another. */
  readonly allAside?: Connection['all'];
  /** Every read in `work` sees the same commit. */
  snapshot<T>(work: (sql: Connection) => Promise<T>): Promise<T>;
  /** All or nothing, and on disk before it resolves (G3). */
  transaction<T>(work: (sql: Connection) => Promise<T>): Promise<T>;
  /** Present if several servers can share it. */
  readonly switchboard?: Switchboard;
  close(): Promise<void>;
}
