import { describe, expect, test } from 'vitest';
import { backedUp } from '../backup/testing/backed-up';
import { KINDS } from '../connections/testing/databases';
import { ODD_VALUES } from '../connections/testing/values';
import { overviewAnswer, requestsAnswer } from '../http/sql-trigger-answers';
import { doRound } from './round';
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

  test('G11: after a restore, changes stay in the other database until an admin resumes', async () => {
    const erp = await openErp();
    const { server, run } = erp;
    await (await backedUp(server)).restore();
    await run(`INSERT INTO orders VALUES (1, 'Pump')`);
    await doRound(server.core, 'erp', new AbortController().signal);
    expect(await requestsOf(server)).toEqual([]);
    expect(await run('SELECT id FROM docket_staging')).toHaveLength(1);
    expect((await overview(server)).listeners).toMatchObject([
      { problem: expect.stringMatching('until you resume') },
    ]);

    await server.admin.call('POST', '/restore/resume', {});
    expect(await notesAfterAll(erp)).toEqual(['insert 1 Pump']);
  });

  test('G11: a restore takes out later triggers, and puts back those of the backup', async () => {
    const erp = await openErp();
    const { server, run } = erp;
    const { restore } = await backedUp(server);
    await erp.publish(appWith({ name: 'later', on: ['insert', 'update'] }));
    await restore();
    await server.admin.call('POST', '/restore/resume', {});
    await eventually(() => overview(server)).toMatchObject({
      triggers: [{ name: 'newOrder', state: 'installed' }],
    });

    await run(`INSERT INTO orders VALUES (1, 'Pump')`);
    await run(`UPDATE orders SET item = 'Valve'`);
    expect(await notesAfterAll(erp)).toEqual(['insert 1 Pump']);
  });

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
    expect(await requestsOf(server, 'state=cancelled')).toMatchObject([{ code: 3 }]);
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

  test('G12: a row past the limit fails alone', async () => {
    const erp = await setUp({ limits: { documentBytes: 5_000 } });
    await erp.run('CREATE TABLE orders (id INTEGER PRIMARY KEY, item TEXT)');
    await erp.publish(appWith({}));
    await erp.run(`INSERT INTO orders VALUES (1, 'a'), (2, '${'b'.repeat(6_000)}'), (3, 'c')`);
    expect(await notesAfterAll(erp)).toEqual(['insert 1 a', 'insert 3 c']);
    const [failed] = await requestsOf(erp.server, 'state=error');
    expect(failed.code).toBe(4);
    expect(failed.error.message).toMatch('more than 5000 bytes');
  });

  test.runIf(kind !== 'postgres')('a NUL character holds up no later change', async () => {
    const erp = await openErp();
    await erp.run(`INSERT INTO orders VALUES (1, CHAR(97, 0, 98)), (2, 'c')`);
    expect((await notesAfterAll(erp)).at(-1)).toBe('insert 2 c');
    expect(await requestsOf(erp.server)).toHaveLength(2);
  });
});
