import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import mysql from 'mysql2/promise';
import { freePort } from '../../store/testing/postgres';

/** The path of MySQL's own server, to run in MariaDB's place. */
export const MYSQLD = process.env.DOCKET_TEST_MYSQLD;

/** Debian keeps the server off an ordinary user's PATH. */
export function findMariadb() {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin'];
  return folders.map((folder) => join(folder, 'mariadbd')).find((file) => existsSync(file));
}

/** A MariaDB server of one's own, on loopback. */
export async function startMariadb() {
  const folder = await mkdtemp(join(tmpdir(), 'docket-mariadb-'));
  const port = await freePort();
  const url = `mysql://root@127.0.0.1:${port}/`;
  const common = [
    ...['--no-defaults', `--datadir=${join(folder, 'data')}`, `--tmpdir=${folder}`],
    ...[`--user=${userInfo().username}`, '--innodb-log-file-size=8M'],
  ];
  const settings = [
    ...['--bind-address=127.0.0.1', `--port=${port}`, `--socket=${join(folder, 'socket')}`],
    ...['--character-set-server=utf8mb4', '--innodb-flush-log-at-trx-commit=2'],
    ...(MYSQLD ? ['--mysqlx=OFF'] : []),
  ];
  const setUp = ['--auth-root-authentication-method=normal', '--skip-test-db'];
  if (MYSQLD) await promisify(execFile)(MYSQLD, [...common, '--initialize-insecure']);
  else await promisify(execFile)('mariadb-install-db', [...common, ...setUp]);

  const server = spawn(MYSQLD ?? findMariadb(), [...common, ...settings]);
  const exited = once(server, 'exit');
  await new Promise((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (text) => /ready for connections/.test((log += text)) && resolve());
    exited.then(() => reject(new Error(log)));
  });

  return {
    url,
    /** Makes an empty database, and resolves with its URL. */
    async createDatabase() {
      const name = `test_${randomUUID().replaceAll('-', '')}`;
      const client = await mysql.createConnection(url);
      await client.query(`CREATE DATABASE ${name}`);
      await client.end();
      return `${url}${name}${MYSQLD ? '?allowPublicKeyRetrieval=true' : ''}`;
    },
    async close() {
      server.kill('SIGKILL');
      await exited;
      await rm(folder, { recursive: true });
    },
  };
}
