import { rename } from 'node:fs/promises';
import { describe, expect, test } from 'vitest';
import { KINDS } from '../connections/testing/databases';
import { useOtherSystem } from '../connections/testing/other-system';
import { ODD_VALUES } from '../connections/testing/values';
import { overviewAnswer, requestsAnswer } from '../http/sql-trigger-answers';
import { doRound } from './round';
import { appWith, eventually, notesAfterAll, ORDERS, overview } from './testing/erp';
import { requestsOf, startLine, statusOf, tell } from './testing/erp';

const ALL = { on: ['insert', 'update', 'delete'] };
const manyOrders = (from, count) =>
  `INSERT INTO orders VALUES ${Array.from({ length: count }, (_, at) => `(${from + at}, 'x')`)}`;

describe.each(KINDS)('%s', (kind) => {
  const setUp = useOtherSystem(kind);
  const isServer = kind !== 'sqlite';

  async function openErp(triggers = [{}], options = {}) {
    const erp = await setUp(options);
    await erp.run(ORDERS);
    await erp.publish(appWith(...triggers));
    return erp;
  }

  /** Resolves with the two functions that take the database away from Docket and bring it back. */
  async function outageOf({ address, setAddress }) {
    if (!isServer) {
      return {
        cut: () => rename(address, `${address}~`),
        mend: () => rename(`${address}~`, address),
      };
    }
    const line = await startLine(address);
    await setAddress(line.address);
    return line;
  }

  test('committed changes run in order, whichever of two triggers staged them', async () => {
    const erp = await openErp([{}, { name: 'changed-order', on: ['update', 'delete'] }]);
    const { server, run } = erp;
    await run(`INSERT INTO orders VALUES (1, 'Pump')`);
    await run(`UPDATE orders SET item = 'Valve'`);
    for (const text of ['BEGIN', `INSERT INTO orders VALUES (9, 'No')`, 'ROLLBACK']) {
      await run(text);
    }
    await run(`INSERT INTO orders VALUES (2, 'Hose')`);
    await run('DELETE FROM orders WHERE id = 1');

    expect(await notesAfterAll(erp)).toEqual([
      ...['insert 1 Pump', 'update 1 Valve', 'insert 2 Hose', 'delete 1 Valve'],
    ]);
    const page = await server.admin.call('GET', '/sql-requests?process=take&limit=3');
    expect(requestsAnswer.parse(page).requests[0]).toMatchObject({
      ...{ state: 'completed', code: 4, parameters: { id: 1, item: 'Valve' } },
      request: { trigger: 'changed-order', table: 'orders', operation: 'delete', key: '1' },
    });
    expect(await requestsOf(server, `cursor=${page.next}`)).toHaveLength(1);
    expect(overviewAnswer.parse(await overview(server))).toMatchObject({
      triggers: [{ state: 'installed', queued: 2 }, { queued: 2 }],
      listeners: [{ connection: 'erp', problem: null, lastCopyAt: expect.any(String) }],
    });
  });

  test('parameters have the values that a query would read', async () => {
    const erp = await setUp();
    const { create, insert, row } = ODD_VALUES[kind];
    await erp.run(create);
    const parameters = Object.fromEntries(Object.keys(row).map((name) => [name, name]));
    await erp.publish(appWith({ table: 'odd', parameters }));
    await erp.run(insert);
    await notesAfterAll(erp);
    expect((await requestsOf(erp.server))[0].parameters).toEqual(row);
  });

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

  test('a disabled trigger is cleared and counted, and a hold keeps requests', async () => {
    const erp = await openErp();
    const { server, run } = erp;
    await tell(server, 'disable');
    await run(manyOrders(1, 2));
    expect(await notesAfterAll(erp)).toEqual([]);
    expect(await statusOf(server)).toMatchObject({ enabled: false, skipped: 2, queued: 0 });

    await tell(server, 'enable');
    await server.admin.call('POST', '/queue/hold', { process: 'take' });
    await run(manyOrders(3, 2));
    expect(await notesAfterAll(erp)).toEqual([]);
    const [third, fourth] = await requestsOf(server, 'state=pending');
    expect(third.code).toBe(0);
    await server.admin.call('POST', `/runs/${fourth.id}/cancel`);
    await server.admin.call('POST', '/queue/resume', { process: 'take' });
    expect(await notesAfterAll(erp)).toEqual(['insert 3 x']);
  });

  test.runIf(isServer)(
    'G10: an outage is visible, and each commit runs once, a late one too',
    async () => {
      const erp = await openErp();
      const { server, run } = erp;
      const line = await outageOf(erp);
      const slow = await erp.openSession();
      await slow('BEGIN');
      await slow(`INSERT INTO orders VALUES (0, 'Early')`);

      line.cut();
      await run(manyOrders(1, 1_500));
      for (const text of ['BEGIN', manyOrders(2_000, 1), 'ROLLBACK']) await run(text);
      const health = async () => (await overview(server)).listeners[0];
      await eventually(health).toMatchObject({
        problem: expect.stringContaining('"erp" failed'),
        failingSince: expect.any(String),
      });

      line.mend();
      expect(await notesAfterAll(erp)).toHaveLength(1_500);
      await slow('COMMIT');
      const notes = await notesAfterAll(erp);
      expect([notes.length, new Set(notes).size, notes.at(-1)]).toEqual([
        1_501,
        1_501,
        'insert 0 Early',
      ]);
      expect((await server.admin.call('GET', '/queue')).counts).toMatchObject({
        completed: 1_501,
        error: 0,
      });
      expect(await health()).toMatchObject({ problem: null, failingSince: null });
    },
  );

  test('writes go on while Docket is down, and run when it is back', async () => {
    const erp = await openErp();
    await erp.server.stop();
    await erp.run(manyOrders(1, 2));
    await erp.server.start();
    expect(await notesAfterAll(erp)).toEqual(['insert 1 x', 'insert 2 x']);
  });

  test('G2: listeners that overlap queue each change once', async () => {
    const erp = await openErp();
    await erp.run(manyOrders(1, 1_000));
    const rival = async () => {
      while ((await doRound(erp.server.core, 'erp', new AbortController().signal)) === 'more');
    };
    await Promise.all([rival(), rival(), rival()]);
    const expected = Array.from({ length: 1_000 }, (_, at) => `insert ${at + 1} x`);
    expect(await notesAfterAll(erp)).toEqual(expected);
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
    const erp = await openErp([ALL]);
    const { server, publish, run } = erp;
    await publish(appWith({ on: ['update'] }));
    await publish(appWith({ parameters: { id: 'number' } }));
    const problem = 'The table "orders" has no column named "number".';
    await eventually(() => statusOf(server)).toMatchObject({ state: 'waiting', problem });
    await run(manyOrders(1, 1));
    await run(`UPDATE orders SET item = 'y'`);
    expect(await notesAfterAll(erp)).toEqual(['update 1 y']);
  });

  test('tampering is noticed, and can be repaired', async () => {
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
    await tell(server, 'repair');
    await eventually(() => statusOf(server)).toMatchObject({ state: 'installed' });
    await run(manyOrders(1, 1));
    expect(await notesAfterAll(erp)).toEqual(['insert 1 x']);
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

  test('G12: a row past the limit fails alone', async () => {
    const erp = await setUp({ limits: { documentBytes: 5_000 } });
    await erp.run('CREATE TABLE orders (id INTEGER PRIMARY KEY, item TEXT)');
    await erp.publish(appWith({}));
    await erp.run(`INSERT INTO orders VALUES (1, 'a'), (2, '${'b'.repeat(6_000)}'), (3, 'c')`);
    expect(await notesAfterAll(erp)).toEqual(['insert 1 a', 'insert 3 c']);
    const [failed] = await requestsOf(erp.server, 'state=error');
    expect(failed.error.message).toMatch('more than 5000 bytes');
  });

  test.runIf(kind !== 'postgres')('a NUL character holds up no later change', async () => {
    const erp = await openErp();
    await erp.run(`INSERT INTO orders VALUES (1, CHAR(97, 0, 98)), (2, 'c')`);
    expect((await notesAfterAll(erp)).at(-1)).toBe('insert 2 c');
    expect(await requestsOf(erp.server)).toHaveLength(2);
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
