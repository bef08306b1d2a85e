import { describe, expect, test } from 'vitest';
import { KINDS } from '../connections/testing/databases';
import {
  appWith,
  eventually,
  notesAfterAll,
  overview,
  requestsOf,
  statusOf,
  tell,
} from './testing/erp';
import { manyOrders, useErp } from './testing/suite';

describe.each(KINDS)('%s', (kind) => {
  const { setUp, isServer, openErp, outageOf } = useErp(kind);

  test('odd names are quoted, and a compound key is kept', async () => {
    const erp = await setUp();
    const [table, column] = ['Sales \\ $docket$ \'`"x', 'select ?\'"\n;'];
    const [tableSql, columnSql] = [table, column].map((it) => `"${it.replaceAll('"', '""')}"`);
    await erp.run(
      `CREATE TABLE ${tableSql} (a INT, ${columnSql} INT, PRIMARY KEY (a, ${columnSql}))`,
    );
    await erp.publish(appWith({ table, parameters: { id: column, item: '$table' } }));
    await erp.run(`INSERT INTO ${tableSql} VALUES (1, 2)`);
    await notesAfterAll(erp);
    expect(await requestsOf(erp.server)).toMatchObject([
      { parameters: { id: 2, item: table }, request: { table, key: '1\t2' } },
    ]);
  });

  test('a database that is down at publishing is caught up, and so is a removal', async () => {
    const clock = { now: Date.now() };
    const erp = await openErp([], { now: () => clock.now });
    const { server, publish, run } = erp;
    const { cut, mend } = await outageOf(erp);
    await cut();
    await publish(appWith({}));
    const waiting = { state: 'waiting', problem: expect.stringContaining('"erp" failed') };
    await eventually(() => statusOf(server)).toMatchObject(waiting);
    await mend();
    clock.now += 60_000;
    await eventually(() => statusOf(server)).toMatchObject({ state: 'installed', problem: null });

    await server.admin.call('POST', '/queue/hold');
    await cut();
    await publish({ ...appWith(), connections: [] });
    await eventually(() => statusOf(server)).toMatchObject({ ...waiting, state: 'removing' });
    await mend();
    await run(manyOrders(1, 1));
    clock.now += 60_000;
    await eventually(() => overview(server)).toEqual({ triggers: [], listeners: [] });
    await run(manyOrders(2, 1));
    await server.admin.call('POST', '/queue/resume');
    expect(await notesAfterAll(erp)).toEqual(['insert 1 x']);
  });

  test('a changed trigger replaces the old one, which stays if the new cannot be installed', async () => {
    const erp = await openErp([{ on: ['insert', 'update', 'delete'] }]);
    const { server, publish, run } = erp;
    await publish(appWith({ on: ['update'] }));
    await publish(appWith({ parameters: { id: 'number' } }));
    const problem = 'The table "orders" has no column named "number".';
    await eventually(() => statusOf(server)).toMatchObject({ state: 'waiting', problem });
    await run(manyOrders(1, 1));
    await run(`UPDATE orders SET item = 'y'`);
    expect(await notesAfterAll(erp)).toEqual(['update 1 y']);
  });

  test('admins hear of tampering once, and it can be repaired', async () => {
    const clock = { now: Date.now() };
    const erp = await openErp([{}], { now: () => clock.now });
    const { server, run } = erp;
    await tell(server, 'check');
    const { id, state } = await statusOf(server);
    expect(state).toBe('installed');
    const disable = `ALTER TABLE orders DISABLE TRIGGER ${id}`;
    await run(kind === 'postgres' ? disable : `DROP TRIGGER ${id}_insert`);
    clock.now += 60_000;
    await eventually(() => statusOf(server)).toMatchObject({ state: 'damaged' });
    await tell(server, 'check');
    await tell(server, 'repair');
    await eventually(() => statusOf(server)).toMatchObject({ state: 'installed' });
    await run(manyOrders(1, 1));
    expect(await notesAfterAll(erp)).toEqual(['insert 1 x']);
    expect((await server.admin.call('GET', '/notifications')).notifications).toMatchObject([
      { title: 'The SQL trigger New order needs attention', body: expect.stringMatching(/SQL/) },
    ]);
  });

  test('a dropped staging table is made again, and shown as damage', async () => {
    const erp = await openErp();
    await erp.server.stop();
    await erp.run('DROP TABLE docket_staging');
    if (isServer) await erp.run(manyOrders(1, 1));
    await erp.server.start();
    await eventually(() => statusOf(erp.server)).toMatchObject({ state: 'damaged' });
    const run = await erp.openSession();
    await run(manyOrders(2, 1));
    expect(await notesAfterAll({ ...erp, run })).toEqual(['insert 2 x']);
  });

  test.runIf(isServer)('a dropped column fails the request, and not the write', async () => {
    const erp = await openErp();
    await erp.run('ALTER TABLE orders DROP COLUMN item');
    await erp.run('INSERT INTO orders VALUES (1)');
    expect(await notesAfterAll(erp)).toEqual([]);
    expect(await requestsOf(erp.server)).toMatchObject([
      { state: 'error', request: { key: '1' }, error: { message: expect.stringMatching(/item/) } },
    ]);
    await tell(erp.server, 'check');
    await eventually(() => statusOf(erp.server)).toMatchObject({ state: 'damaged' });
  });

  test.runIf(isServer)('a writer needs no right to the staging table', async () => {
    const erp = await openErp();
    const clerk = kind === 'mysql' ? `clerk@'127.0.0.1'` : 'clerk';
    await erp.run(`CREATE USER ${clerk}`);
    await erp.run(`GRANT INSERT ON orders TO ${clerk}`);
    const asClerk = await erp.openSession(erp.address.replace(/\/\/\w+@/, '//clerk@'));
    await asClerk(manyOrders(1, 1));
    expect(await notesAfterAll(erp)).toEqual(['insert 1 x']);
  });

  test('the writer still learns the id of its own row', async () => {
    const erp = await setUp();
    const [type, last] = {
      postgres: ['SERIAL PRIMARY KEY', 'lastval()::int'],
      mysql: ['INT AUTO_INCREMENT PRIMARY KEY', 'LAST_INSERT_ID()'],
      sqlite: ['INTEGER PRIMARY KEY', 'last_insert_rowid()'],
    }[kind];
    await erp.run(`CREATE TABLE orders (id ${type}, item TEXT)`);
    for (const item of 'ab') await erp.run(`INSERT INTO orders (item) VALUES ('${item}')`);
    await erp.publish(appWith({}));
    await erp.run(`INSERT INTO orders (item) VALUES ('c')`);
    expect(await erp.run(`SELECT ${last} AS id`)).toEqual([{ id: 3 }]);
  });

  test('the SQL can be read first, and reading it changes nothing', async () => {
    const { server, run } = await openErp([]);
    const connection = { name: 'erp', kind, secret: 'erp' };
    const [trigger] = appWith({}).sqlTriggers;
    const { statements } = await server.admin.call('POST', '/connections/preview', {
      connection,
      trigger,
    });
    expect(statements.join('\n')).toMatch(/CREATE TRIGGER docket_neworder_\w+ AFTER INSERT/);
    await expect(run('SELECT * FROM docket_staging')).rejects.toThrow();
    const schema = await server.admin.call('POST', '/connections/schema', {
      connection,
      table: 'orders',
    });
    expect(schema).toMatchObject({
      tables: ['orders'],
      columns: [{ name: 'id' }, { name: 'item' }],
    });
  });
});
