import { existsSync } from 'node:fs';
import { symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { freePort } from '../store/testing/postgres';
import { describeTable, tableNames } from './schema';
import { sql } from './statement';
import { KINDS } from './testing/databases';
import { useOtherSystem } from './testing/other-system';
import { ODD_VALUES } from './testing/values';

const query = (server, statement) =>
  server.core.connections.use('erp', (it) => it.query(statement));
const causeOf = (promise) =>
  promise.then(
    () => 'no failure',
    ({ problem }) => problem.detail,
  );
const DIGITS = '(SELECT 0 AS d UNION ALL SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3) ';
const numbers = (places) => Array.from({ length: places }, (_, at) => `${DIGITS} t${at}`).join();

describe.each(KINDS)('%s', (kind) => {
  const setUp = useOtherSystem(kind);

  test('values come back as they were stored', async () => {
    const { server, run } = await setUp();
    const { create, insert, row } = ODD_VALUES[kind];
    await run(create);
    await run(insert);
    expect((await query(server, 'SELECT * FROM odd')).rows).toEqual([row]);
    expect((await query(server, sql`SELECT * FROM odd WHERE id = ${1}`)).rows).toEqual([row]);
  });

  test('a bound value stays a value, and a question mark in the SQL stays text', async () => {
    const { server, run } = await setUp();
    await run('CREATE TABLE notes (a VARCHAR(99), b VARCHAR(99), c VARCHAR(99))');
    const text = "'); DROP TABLE notes; -- \\ ? $1 😀";
    const written = await query(server, sql`INSERT INTO notes VALUES (${text}, 'why?', ${7})`);
    expect(written).toEqual({ rows: [], changed: 1 });
    expect(await run('SELECT * FROM notes')).toEqual([{ a: text, b: 'why?', c: '7' }]);
    await expect(query(server, 'SELECT 1; DELETE FROM notes')).rejects.toThrow('failed');
  });

  test('the schema is read live, odd names included', async () => {
    const { server, run } = await setUp();
    await run('CREATE TABLE "Sales `""x" ("Doc Entry" INTEGER PRIMARY KEY, "select" DATE)');
    await server.core.connections.use('erp', async (link) => {
      expect(await tableNames(link)).toEqual(['Sales `"x']);
      const { quoted, columns } = await describeTable(link, 'sales `"x');
      expect(columns).toMatchObject([
        { name: 'Doc Entry', isKey: true },
        { name: 'select', type: 'date', isKey: false },
      ]);
      expect(await link.rows(`SELECT * FROM ${quoted}`)).toEqual([]);
    });
  });

  test('G12: an answer past the limit is refused, and the same rows can be streamed', async () => {
    const { server } = await setUp({ limits: { callBytes: 100_000 } });
    const select = `SELECT t0.d AS a, 'some text' AS b FROM ${numbers(8)}`;
    expect(await causeOf(query(server, select))).toMatch('at most 100000 bytes');
    let count = 0;
    for await (const rows of server.core.connections.stream('erp', select)) count += rows.length;
    expect(count).toBe(4 ** 8);
  });

  test('a stream neither writes nor keeps writers out', async () => {
    const { server, run } = await setUp();
    await run(`CREATE TABLE big AS SELECT t0.d AS a FROM ${numbers(4)}`);
    const { connections } = server.core;
    await expect(connections.stream('erp', 'DELETE FROM big').next()).rejects.toThrow('failed');
    for await (const rows of connections.stream('erp', 'SELECT * FROM big')) {
      await run('INSERT INTO big VALUES (9)');
      expect(rows).toHaveLength(1);
      break;
    }
  });

  test('G12: a statement that does not end is cut off, and the next one works', async () => {
    const { server } = await setUp({ limits: { callSeconds: 3 } });
    const endless = `SELECT SUM(t0.d + t19.d) FROM ${numbers(20)}`;
    expect(await causeOf(query(server, endless))).toMatch(/3 seconds|timeout|max_statement_time/);
    expect((await query(server, 'SELECT 1 AS one')).rows).toEqual([{ one: 1 }]);
  });

  test('a transaction that one statement leaves open does not swallow the next', async () => {
    const { server, run } = await setUp();
    await run('CREATE TABLE notes (a INTEGER)');
    await query(server, 'BEGIN');
    await query(server, 'INSERT INTO notes VALUES (1)');
    expect(await run('SELECT * FROM notes')).toHaveLength(1);
  });

  test.runIf(kind !== 'sqlite')('G6: a failure names its cause and not the secret', async () => {
    const { server, address, setAddress, run } = await setUp();
    // MySQL answers a name that it does not know with a decoy.
    if (kind === 'mysql') await run(`CREATE USER hunter2@'127.0.0.1' IDENTIFIED BY 'other'`);
    const failureAt = (value) => setAddress(value).then(() => causeOf(query(server, 'SELECT 1')));
    const down = `${kind}://ann:hunter2@127.0.0.1:${await freePort()}/erp`;
    expect(await failureAt(down)).toMatch(/^connect ECONNREFUSED [\d.:]+$/);
    expect(await failureAt('ann:hunter2')).toMatch('must hold a URL');
    const echoed = await failureAt(address.replace(/\/\/\w+@/, '//hunter2:hunter2@'));
    expect(echoed).toMatch('•••');
    expect(echoed).not.toMatch('hunter2');
  });

  test.runIf(kind === 'sqlite')("G6: no path reaches Docket's data or makes a file", async () => {
    const { server, address, setAddress } = await setUp();
    const [own, missing] = [join(server.data, 'own.sqlite'), `${address}.missing`];
    await writeFile(own, '');
    for (const text of [sql`/* */ attach ${own} AS own`, sql`VACUUM INTO ${missing}`]) {
      expect(await causeOf(query(server, text))).toMatch('not allowed');
    }
    await symlink(own, `${address}.link`);
    for (const path of [own, `${address}.link`]) {
      await setAddress(path);
      expect(await causeOf(query(server, 'SELECT 1'))).toMatch('own data folder');
    }
    await setAddress(missing);
    expect(await causeOf(query(server, 'SELECT 1'))).toMatch('no file');
    expect(existsSync(missing)).toBe(false);
  });
});
