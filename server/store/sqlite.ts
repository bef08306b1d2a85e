import { existsSync } from 'node:fs';
import { Mutex } from 'async-mutex';
import Sqlite from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import type { Connection, Database, Dialect, Parameter } from './database';
import { sqliteFilterDialect } from './filter-sql';
import { SearchThreads } from './search-threads';
import { registerFunctions, type Within } from './sqlite-functions';
import { OUT_OF_TIME } from './time-limit';

/** How long a search may keep the server's thread to itself. */
const QUICK_MILLISECONDS = 100;

const dialect: Dialect = {
  ...sqliteFilterDialect,
  types: { text: 'TEXT', json: 'TEXT', searched: 'TEXT', bytes: 'BLOB' },
  clustered: 'WITHOUT ROWID',
  // BEGIN IMMEDIATE has already locked the whole database.
  forUpdate: '',
  lockSchema: [],
  // Each connection is given them, as JavaScript.
  functions: [],
  tables: "SELECT name FROM sqlite_schema WHERE type = 'table'",
  keyColumns: 'SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk',
  damage: "SELECT integrity_check AS fault FROM pragma_integrity_check WHERE fault <> 'ok'",
  seconds: 'unixepoch()',
  deadline: (seconds) => seconds * 1000,
};

/** With a bare parameter for its limit, SQLite would plan a statement again on every run. */
function plannedOnce(text: string): string {
  return text.replaceAll('LIMIT ?', 'LIMIT CAST(? AS INTEGER)');
}

class SqliteConnection implements Connection {
  readonly dialect = dialect;
  readonly #handle: Sqlite.Database;
  readonly #within: Within;
  readonly #mutex = new Mutex();
  readonly #statements = new LRUCache<string, Sqlite.Statement<Parameter[]>>({
    max: 500,
    memoMethod: (text) => this.#handle.prepare(plannedOnce(text)),
  });
  #hasBegun = false;

  constructor(handle: Sqlite.Database) {
    this.#handle = handle;
    this.#within = registerFunctions(handle);
  }

  async all<Row>(text: string, ...parameters: Parameter[]): Promise<Row[]> {
    return this.#within(Infinity, () => this.#statements.memo(text).all(...parameters) as Row[]);
  }

  async allIfQuick<Row>(text: string, ...parameters: Parameter[]): Promise<Row[] | undefined> {
    const statement = this.#statements.memo(text);
    try {
      return this.#within(QUICK_MILLISECONDS, () => statement.all(...parameters) as Row[]);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === OUT_OF_TIME) return undefined;
      throw error;
    }
  }

  async get<Row>(text: string, ...parameters: Parameter[]): Promise<Row | undefined> {
    return this.#statements.memo(text).get(...parameters) as Row | undefined;
  }

  async run(text: string, ...parameters: Parameter[]): Promise<number> {
    // Statements are sent together. One that follows a rollback must not commit by itself.
    if (this.#hasBegun && !this.#handle.inTransaction) {
      throw new Error('The transaction has ended.');
    }
    return this.#statements.memo(text).run(...parameters).changes;
  }

  transact<T>(begin: string, work: (sql: Connection) => Promise<T>): Promise<T> {
    return this.#mutex.runExclusive(async () => {
      await this.run(begin);
      this.#hasBegun = true;
      try {
        const result = await work(this);
        await this.run('COMMIT');
        return result;
      } catch (error) {
        // SQLite has rolled back by itself after some errors, such as a full disk.
        if (this.#handle.inTransaction) await this.run('ROLLBACK');
        throw error;
      } finally {
        this.#hasBegun = false;
      }
    });
  }

  close(): Promise<void> {
    return this.#mutex.runExclusive(() => void this.#handle.close());
  }
}

/** Each connection keeps a shared lock on the file, so only with none can this one be had. */
export function isOpenElsewhere(file: string): boolean {
  const handle = new Sqlite(file, { timeout: 0 });
  try {
    handle.pragma('locking_mode = EXCLUSIVE');
    handle.exec('BEGIN EXCLUSIVE; ROLLBACK');
    return false;
  } catch (error) {
    if (error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY')) return true;
    throw error;
  } finally {
    handle.close();
  }
}

function connect(file: string): SqliteConnection {
  const handle = new Sqlite(file);
  handle.pragma('journal_mode = WAL');
  handle.pragma('synchronous = FULL');
  // Four times the default, so that a page that changes often is copied back less often.
  handle.pragma('wal_autocheckpoint = 4000');
  return new SqliteConnection(handle);
}

/** Leaves the folder as it was. */
export function inspectSqlite(file: string): Pick<Database, 'reader' | 'close'> {
  // Only a writer removes the side files that it has made, but it also folds in those that it finds.
  const handle = new Sqlite(file, { fileMustExist: true, readonly: existsSync(`${file}-wal`) });
  handle.pragma('query_only = ON');
  const reader = new SqliteConnection(handle);
  return { reader, close: () => reader.close() };
}

/** Three connections, so that no read can land inside someone else's open transaction. */
export function openSqlite(file: string): Database {
  const writer = connect(file);
  const reader = connect(file);
  const snapshots = connect(file);
  const threads = new SearchThreads(file);
  return {
    isInProcess: true,
    reader,
    allAside: (...query) => threads.all(...query),
    snapshot: (work) => snapshots.transact('BEGIN', work),
    transaction: (work) => writer.transact('BEGIN IMMEDIATE', work),
    async close() {
      for (const connection of [threads, reader, snapshots, writer]) await connection.close();
    },
  };
}
