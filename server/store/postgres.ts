import pg from 'pg';
import { Refusal } from '#shared/model/problem';
import type { Connection, Database, Line } from './database';
import { connectionOn, unavailable } from './postgres-connection';

const { builtins } = pg.types;

const PARSERS = new Map<number, (text: string) => unknown>([
  [builtins.INT8, Number],
  [builtins.NUMERIC, Number],
  [builtins.JSONB, String],
]);

/** A server that stands still for this long loses its lock and its work to the others. */
const SILENCE = '20s';

const CHANNEL = 'docket';
const SERVER_NAME = 'docket server ';

/**
 * Every statement of the store is written for an index. A plan that is made while a table is small
 * would otherwise go on reading all of it once it is large.
 */
const PLANNING = 'SET enable_seqscan = off; SET jit = off';

/** An acknowledgement waits for the disk (G3). A stricter setting of the database's own stands. */
const WRITING = `${PLANNING}; SET idle_in_transaction_session_timeout = '${SILENCE}';
  SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'`;

function settingsFor(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    fallback_application_name: 'docket',
    pipeline: true,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: 30_000,
    types: { getTypeParser: (type: number) => PARSERS.get(type) ?? pg.types.getTypeParser(type) },
  };
}

/** A broken connection also fails whatever is using it, and that is where it is dealt with. */
function ignore(): undefined {
  return undefined;
}

function openPool(url: string, max: number, setUp: string): pg.Pool {
  const onConnect = (client: pg.ClientBase): unknown => client.on('error', ignore).query(setUp);
  const pool = new pg.Pool({ ...settingsFor(url), max, idleTimeoutMillis: 300_000, onConnect });
  return pool.on('error', ignore);
}

async function transact<T>(
  pool: pg.Pool,
  begin: string,
  work: (sql: Connection) => Promise<T>,
): Promise<T> {
  const client = await pool.connect().catch(unavailable);
  const sql = connectionOn(client);
  let isBroken = false;
  try {
    await sql.run(begin);
    const result = await work(sql);
    const { command } = await client.query('COMMIT').catch(unavailable);
    // After an error that `work` has caught, PostgreSQL answers a commit by rolling back.
    if (command !== 'COMMIT') throw new Error('The database rolled the transaction back.');
    return result;
  } catch (error) {
    await client.query('ROLLBACK').catch(() => (isBroken = true));
    throw error;
  } finally {
    client.release(isBroken);
  }
}

/** A server is present for as long as this connection is, so a killed one is missed at once. */
async function join(url: string, server: string, hear: (message: string) => void): Promise<Line> {
  const client = new pg.Client({ ...settingsFor(url), query_timeout: 10_000 });
  client.on('error', ignore).on('notification', ({ payload = '' }) => hear(payload));
  const sql = connectionOn(client);
  try {
    await client.connect();
    await client.query(`LISTEN ${CHANNEL}; SET idle_session_timeout = '${SILENCE}'`);
    await sql.run("SELECT set_config('application_name', ?, false)", SERVER_NAME + server);
  } catch (error) {
    await client.end();
    unavailable(error);
  }
  return {
    async servers() {
      const rows = await sql.all<{ name: string }>(
        `SELECT application_name AS name FROM pg_stat_activity
          WHERE datname = current_database() AND starts_with(application_name, ?)
          ORDER BY backend_start, pid`,
        SERVER_NAME,
      );
      return rows.map(({ name }) => name.slice(SERVER_NAME.length));
    },
    close: () => client.end(),
  };
}

async function refuseUnfit(sql: Connection): Promise<void> {
  const facts = await sql.get<{ isFit: boolean }>(
    `SELECT CAST(current_setting('server_version_num') AS integer) >= 140000
      AND current_setting('server_encoding') = 'UTF8'
      AND EXISTS (SELECT 1 FROM pg_collation WHERE collname = 'und-x-icu') AS "isFit"`,
  );
  if (facts?.isFit) return;
  const message = 'Docket needs PostgreSQL 14 or later, built with ICU, and a database in UTF-8.';
  throw new Refusal('invalid', message);
}

/** Three pools, so that work that holds one connection never waits for another of its own kind. */
export async function openPostgres(url: string): Promise<Database> {
  const [writers, readers] = [openPool(url, 2, WRITING), openPool(url, 6, PLANNING)];
  const snapshots = openPool(url, 6, PLANNING);
  const reader = connectionOn(readers);
  const database: Database = {
    isInProcess: false,
    reader,
    snapshot: (work) =>
      transact(snapshots, 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY', work),
    transaction: (work) => transact(writers, 'BEGIN ISOLATION LEVEL READ COMMITTED', work),
    switchboard: {
      join: (server, hear) => join(url, server, hear),
      tell: async (message) => void (await reader.run('SELECT pg_notify(?, ?)', CHANNEL, message)),
    },
    async close() {
      const open = [readers, snapshots, writers].filter((pool) => !pool.ending);
      await Promise.all(open.map((pool) => pool.end()));
    },
  };
  try {
    await refuseUnfit(reader);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
