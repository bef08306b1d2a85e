import { LRUCache } from 'lru-cache';
import pg from 'pg';
import { StoreUnavailable, type Connection, type Parameter } from './database';
import { postgresDialect } from './postgres-dialect';

/** A connection never forgets a named statement, so only this many get a name. */
const MAX_NAMED = 1_000;

/** The classes of error that say nothing of the statement: no connection, or a shutdown. */
const OUTAGE = /^(08|57P|53300|25P03)/;

let named = 0;

/** The store's SQL has no question mark but its placeholders: all values are bound. */
const statements = new LRUCache<string, { name?: string; text: string }>({
  max: 2 * MAX_NAMED,
  memoMethod(text) {
    let position = 0;
    const name = named < MAX_NAMED ? `docket ${(named += 1)}` : undefined;
    return { name, text: text.replaceAll('?', () => `$${(position += 1)}`) };
  },
});

/** Rethrows, and tells an outage from an error in the statement. */
export function unavailable(error: unknown): never {
  const isAnswer = error instanceof pg.DatabaseError && !OUTAGE.test(error.code ?? '');
  throw isAnswer || error instanceof StoreUnavailable ? error : new StoreUnavailable(error);
}

/** PostgreSQL has no NUL in text, and a name that holds one should simply not be found. */
function bindable(parameter: Parameter): Parameter {
  return typeof parameter === 'string' ? parameter.replaceAll('\0', '\ufffd') : parameter;
}

/** What is sent before the next tick leaves in one packet, and so wakes the database once. */
function gather({ connection: { stream } }: pg.Client): void {
  if (stream.writableCorked) return;
  stream.cork();
  process.nextTick(() => stream.uncork());
}

export function connectionOn(client: pg.Pool | pg.ClientBase): Connection {
  function query(text: string, parameters: Parameter[]): Promise<pg.QueryResult> {
    if (client instanceof pg.Client) gather(client);
    const values = parameters.map(bindable);
    return client.query({ ...statements.memo(text), values }).catch(unavailable);
  }
  return {
    dialect: postgresDialect,
    all: async (text, ...parameters) => (await query(text, parameters)).rows,
    get: async (text, ...parameters) => (await query(text, parameters)).rows[0],
    run: async (text, ...parameters) => (await query(text, parameters)).rowCount ?? 0,
  };
}
