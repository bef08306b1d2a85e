import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { sessionAt, startDatabase } from '../../server/connections/testing/databases';
import { appWith, eventually, notesAfterAll, ORDERS } from '../../server/sql-triggers/testing/erp';
import { keepCopy } from './testing/copy';
import { bundleVictim, openScene } from './testing/crash';

beforeAll(bundleVictim);

/** A server that is never told to finish runs until its kill. */
const forEver = () => new Promise(() => undefined);

describe.each(['postgres', 'mysql'])('%s', (kind) => {
  let host;
  beforeAll(async () => {
    host = await startDatabase(kind);
    return () => host.close();
  });

  /** Docket is stopped, and three orders wait in the staging table. */
  async function openErp() {
    const address = await host.createDatabase();
    const { run, close } = await sessionAt(kind, address);
    onTestFinished(close);
    await run(ORDERS);
    const connections = [{ name: 'erp', kind, secret: 'erp' }];
    const scene = await openScene(() => ({ format: 1, connections, ...appWith({}) }));
    const { admin } = scene.server;
    await admin.call('PUT', '/secrets/erp', { value: address });
    await eventually(async () => (await admin.call('GET', '/sql-triggers')).listeners).toHaveLength(
      1,
    );
    await scene.server.settle();
    await scene.server.stop();
    await run(`INSERT INTO orders VALUES (1, 'a'), (2, 'b'), (3, 'c')`);
    const staged = async () => (await run('SELECT id FROM docket_staging')).length;
    const queued = () => scene.rows("SELECT id FROM runs WHERE kind = 'process'").length;
    return { ...scene, run, staged, queued };
  }

  test('G2: wherever a kill falls around copy and clear, each change runs once', async () => {
    const left = new Set();
    for (const kill of [1, 2, 3].flatMap((count) => [{ before: count }, { after: count }])) {
      const erp = await openErp();
      await erp.crash(kill, forEver);
      left.add(`${erp.queued()} queued, ${await erp.staged()} staged`);

      await erp.run(`INSERT INTO orders VALUES (4, 'd')`);
      await erp.server.start();
      expect(await notesAfterAll(erp)).toEqual([
        'insert 1 a',
        'insert 2 b',
        'insert 3 c',
        'insert 4 d',
      ]);
      await erp.server.stop();
    }
    expect([...left]).toEqual(expect.arrayContaining(['0 queued, 3 staged', '3 queued, 3 staged']));
  });

  test('data from between copy and clear, put back later, neither repeats nor skips', async () => {
    const erp = await openErp();
    const { server, run } = erp;
    for (let after = 1; erp.queued() === 0; after += 1) {
      await erp.crash({ after }, forEver);
    }
    expect([erp.queued(), await erp.staged()]).toEqual([3, 3]);
    const putBack = await keepCopy(server);
    await server.start();
    await notesAfterAll(erp);
    await server.stop();

    // Emptying the table also makes MariaDB give the same ids again.
    await run('TRUNCATE docket_staging');
    await run(`INSERT INTO orders VALUES (4, 'd')`);
    await putBack();
    await server.start();
    expect(await notesAfterAll(erp)).toEqual([
      'insert 1 a',
      'insert 2 b',
      'insert 3 c',
      'insert 4 d',
    ]);
    await server.stop();
  });
});
