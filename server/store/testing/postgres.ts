import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** Debian keeps the server's programs off the PATH. */
export function findPostgres() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folders = versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin'));
  return [...(process.env.PATH ?? '').split(delimiter), ...folders].find((folder) =>
    existsSync(join(folder, 'initdb')),
  );
}

/** PostgreSQL refuses to run as root. */
function run(program: string, ...parameters: string[]) {
  const command = [join(findPostgres() ?? '', program), ...parameters];
  const [file = '', ...rest] =
    process.getuid?.() === 0 ? ['runuser', '-u', 'postgres', '--', ...command] : command;
  return promisify(execFile)(file, rest, { cwd: tmpdir() });
}

export async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

/** Runs one statement as the database's owner, and resolves with its rows. */
export async function queryAt(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** Every row of every table, as one text. */
export async function dumpOf(url: string) {
  const tables = await queryAt(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const selects = tables.map(({ tablename }) => `SELECT CAST(t AS text) FROM ${tablename} t`);
  return JSON.stringify(await queryAt(url, `${selects.join(' UNION ALL ')} ORDER BY 1`));
}

/** Makes an empty database on the server at `url`, and resolves with its own URL. */
export async function createDatabaseAt(url: string) {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await queryAt(url, `CREATE DATABASE ${name}`);
  return new URL(name, url).href;
}

/** A PostgreSQL server of one's own, on loopback. Only a durable one flushes to disk. */
export async function startPostgres({ isDurable = false } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'docket-postgres-'));
  await chmod(folder, 0o777);
  const [data, log, port] = [join(folder, 'data'), join(folder, 'log'), await freePort()];
  const settings = `-h 127.0.0.1 -p ${port} -k "" -c max_connections=300 -c fsync=${isDurable}`;
  const url = `postgres://docket@127.0.0.1:${port}/postgres`;

  const start = () => run('pg_ctl', 'start', '-D', data, '-l', log, '-o', settings);
  const stop = () => run('pg_ctl', 'stop', '-D', data, '-m', 'immediate');
  await run('initdb', data, '-U', 'docket', '-A', 'trust', '-E', 'UTF8', '--no-locale', '-N');
  await start();

  return {
    url,
    start,
    /** As a power cut would: without a checkpoint, and with every connection dropped. */
    stop,
    createDatabase: () => createDatabaseAt(url),
    async close() {
      if (existsSync(join(data, 'postmaster.pid'))) await stop();
      await rm(folder, { recursive: true });
    },
  };
}
