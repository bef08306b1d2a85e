import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { startPostgres } from '../../store/testing/postgres';
import { startMariadb } from './mariadb';

export const KINDS = ['postgres', 'mysql', 'sqlite'];

async function startSqlite() {
  const folder = await mkdtemp(join(tmpdir(), 'docket-other-'));
  let count = 0;
  return {
    async createDatabase() {
      const file = join(folder, `other-${(count += 1)}.sqlite`);
      new Sqlite(file).close();
      return file;
    },
    close: () => rm(folder, { recursive: true }),
  };
}

/** A throwaway server of that kind, with `createDatabase()` for an address, and `close()`. */
export function startDatabase(kind) {
  return { postgres: startPostgres, mysql: startMariadb, sqlite: startSqlite }[kind]();
}

/**
 * A session of the other system, on the bare driver. `run` takes one statement, in which
 * "double quotes" mark a name on every kind, and resolves with its rows.
 */
export async function sessionAt(kind, address) {
  if (kind === 'sqlite') {
    const database = new Sqlite(address);
    const run = async (text) => {
      const statement = database.prepare(text);
      return statement.reader ? statement.all() : statement.run();
    };
    return { run, close: async () => void database.close() };
  }
  if (kind === 'mysql') {
    const client = await mysql.createConnection(address);
    await client.query(`SET sql_mode = CONCAT(@@sql_mode, ',ANSI_QUOTES')`);
    return { run: async (text) => (await client.query(text))[0], close: () => client.end() };
  }
  const client = new pg.Client(address).on('error', () => undefined);
  await client.connect();
  return { run: async (text) => (await client.query(text)).rows, close: () => client.end() };
}
