import { describe, expect, test } from 'vitest';
import { MYSQLD } from '../connections/testing/mariadb';
import { useOtherSystem } from '../connections/testing/other-system';
import { appWith, eventually, notesAfterAll, ORDERS, overview } from './testing/erp';
import { requestsOf, statusOf, tell } from './testing/erp';

/** Shaped like SAP Business One's, with an owner, settings, a grant and a misleading body. */
const SYSTEMS = {
  postgres: {
    create: [
      'CREATE USER keeper',
      'CREATE USER clerk',
      `CREATE PROCEDURE notice(object_type text, transaction_type char, columns int, "key values" text)
        LANGUAGE plpgsql SET work_mem = '5MB' AS $body$
        DECLARE word text := 'begin $procedure$ é'; -- BEGIN\r
        BEGIN
          IF columns = 1 THEN RETURN; END IF;
        END $body$`,
      'ALTER PROCEDURE notice OWNER TO keeper',
      'REVOKE ALL ON PROCEDURE notice FROM PUBLIC',
      'GRANT EXECUTE ON PROCEDURE notice TO clerk',
      `COMMENT ON PROCEDURE notice IS 'Theirs'`,
    ],
    describe: [`SELECT *, obj_description(oid) FROM pg_proc WHERE proname ~ 'notice|docket'`],
    read: async (run) => (await run(`SELECT pg_get_functiondef('notice'::regproc) AS t`))[0].t,
  },
  mysql: {
    create: [
      `CREATE USER keeper@'127.0.0.1', clerk@'127.0.0.1'`,
      `GRANT ALL ON * TO keeper@'127.0.0.1'`,
      `SET NAMES latin1, sql_mode = 'ANSI_QUOTES,STRICT_ALL_TABLES,NO_BACKSLASH_ESCAPES'`,
      `CREATE DEFINER = keeper@'127.0.0.1' PROCEDURE notice(object_type VARCHAR(30), transaction_type CHAR(1), columns INT, "key values" VARCHAR(255))
        MODIFIES SQL DATA COMMENT 'Theirs: begin'
        body: BEGIN
          DECLARE word TEXT DEFAULT 'begin; é'; -- DECLARE\r
          DECLARE CONTINUE HANDLER FOR NOT FOUND BEGIN IF word THEN SET word = CASE WHEN 1 THEN '' END; END IF; END;
          IF columns = 1 THEN LEAVE body; END IF;
        END body`,
      `SET NAMES utf8mb4`,
      `GRANT EXECUTE ON PROCEDURE notice TO clerk@'127.0.0.1'`,
    ],
    describe: ['SHOW CREATE PROCEDURE notice', `SHOW GRANTS FOR clerk@'127.0.0.1'`],
    read: async (run) => (await run('SHOW CREATE PROCEDURE notice'))[0]['Create Procedure'],
  },
};

const HOOKED = { procedure: 'notice', objectType: '17', on: ['insert', 'delete'] };

// MySQL itself takes no block in a procedure.
describe.each(MYSQLD ? ['postgres'] : Object.keys(SYSTEMS))('%s', (kind) => {
  const setUp = useOtherSystem(kind);
  const system = SYSTEMS[kind];

  async function openErp() {
    const erp = await setUp();
    // Users belong to the whole server, which an earlier test may have had.
    const mayExist = (text) => (error) =>
      text.startsWith('CREATE USER') ? 0 : Promise.reject(error);
    for (const text of [ORDERS, ...system.create]) await erp.run(text).catch(mayExist(text));
    const asClerk = await erp.openSession(erp.address.replace(/\/\/\w+@/, '//clerk@'));
    const notify = (object, code, key) =>
      asClerk(`CALL notice('${object}', '${code}', 1, '${key}')`);
    const snapshot = () => Promise.all(system.describe.map((text) => erp.run(text)));
    return { ...erp, notify, snapshot };
  }

  test('a fenced block stages what the procedure is told, and removal restores it exactly', async () => {
    const erp = await openErp();
    const { server, run, publish, notify, snapshot } = erp;
    const before = await snapshot();
    const second = { ...HOOKED, name: 'second', on: ['update'], keyArgument: 'key values' };
    await publish(appWith(HOOKED, second));
    const { id, problem } = await statusOf(server);
    expect(problem).toBeNull();
    expect(await system.read(run)).toMatch(new RegExp(`docket:begin ${id}[^]*docket:end ${id}`));

    await run(`INSERT INTO orders VALUES (1, 'Pump')`);
    for (const [object, code] of ['17 A', '22 A', '17 U', '17 X'].map((it) => it.split(' '))) {
      await notify(object, code, 1);
    }
    await run('DELETE FROM orders');
    await notify(17, 'D', 1);
    expect(await notesAfterAll(erp)).toEqual(['insert 1 Pump', 'update 1 Pump', 'delete 1']);

    await publish(appWith(second));
    await server.admin.call('POST', '/sql-triggers/second/check');
    await eventually(async () => (await overview(server)).triggers).toMatchObject([
      { state: 'installed' },
    ]);
    await publish(appWith());
    await eventually(() => statusOf(server)).toBeUndefined();
    expect(await snapshot()).toEqual(before);
  });

  test('a key that finds no row fails the request, and not the call', async () => {
    const erp = await openErp();
    await erp.publish(appWith(HOOKED));
    await erp.notify(17, 'A', 5);
    await erp.notify(17, 'A', 'five');
    expect(await notesAfterAll(erp)).toEqual([]);
    expect(await requestsOf(erp.server)).toMatchObject([
      { state: 'error', request: { key: '5', fault: 'No row has this key.' } },
      { state: 'error', request: { key: 'five', fault: expect.stringContaining('five') } },
    ]);
    await erp.server.stop();
    await erp.run('DROP TABLE docket_staging');
    await erp.notify(17, 'A', 5);
  });

  test("an edit inside the block is damage, and one outside it outlives Docket's removal", async () => {
    const { server, run, publish } = await openErp();
    const edit = async (from, to) => {
      const text = await system.read(run);
      await run(text.replace(/^CREATE (OR REPLACE )?/, 'CREATE OR REPLACE ').replace(from, to));
      await tell(server, 'check');
    };
    await publish(appWith(HOOKED));
    await edit('columns = 1', 'columns = 2');
    expect(await statusOf(server)).toMatchObject({ state: 'installed' });
    await edit(`'17'`, `'18'`);
    await eventually(() => statusOf(server)).toMatchObject({ state: 'damaged' });
    await publish(appWith());
    await eventually(() => statusOf(server)).toBeUndefined();
    expect(await system.read(run)).toMatch('columns = 2');
    expect(await system.read(run)).not.toMatch('docket:');
  });

  test.runIf(kind === 'mysql')('a definer who could not stage is found on installing', async () => {
    const erp = await openErp();
    const { server, run, publish } = erp;
    await run(`REVOKE INSERT ON * FROM keeper@'127.0.0.1'`);
    await publish(appWith(HOOKED));
    const lacking = (right) => ({
      state: 'waiting',
      problem: expect.stringContaining(`needs ${right}`),
    });
    await eventually(() => statusOf(server)).toMatchObject(lacking('INSERT'));
    await run(`REVOKE ALL ON * FROM keeper@'127.0.0.1'`);
    await run(`GRANT INSERT ON docket_staging TO keeper@'127.0.0.1'`);
    await tell(server, 'check');
    await eventually(() => statusOf(server)).toMatchObject(lacking('SELECT'));
    expect(await system.read(run)).not.toMatch('docket:');

    await run(`GRANT SELECT ON orders TO keeper@'127.0.0.1'`);
    await run(`GRANT EXECUTE ON PROCEDURE notice TO keeper@'127.0.0.1'`);
    await tell(server, 'check');
    await eventually(() => statusOf(server)).toMatchObject({ state: 'installed' });
    await erp.notify(17, 'D', 1);
    expect(await notesAfterAll(erp)).toEqual(['delete 1']);
    expect(await run(`SHOW TABLES LIKE 'docket_new%'`)).toEqual([]);
  });

  test.runIf(kind === 'mysql')('the caller still learns the id of its own row', async () => {
    const { run, publish } = await openErp();
    await publish(appWith(HOOKED));
    await run('DO LAST_INSERT_ID(77)');
    await run(`CALL notice('17', 'D', 1, '1')`);
    expect(await run('SELECT LAST_INSERT_ID() AS id')).toEqual([{ id: 77 }]);
  });
});
