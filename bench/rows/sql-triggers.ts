import assert from 'node:assert/strict';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import app from '../../examples/erp.json';
import { atLeast, throughput, type Row } from '../row';
import { startDocket, stored } from '../support/docket';
import { scratchFolder } from '../support/scratch';

const WARM_UP = 5_000;
const CROWD = 30_000;

/** The ERP example: each staged order is a run that creates a document. */
export const sqlTriggers: Row = async () => {
  const file = join(scratchFolder(), 'erp.sqlite');
  const erp = new Sqlite(file);
  erp.exec('CREATE TABLE orders (number INTEGER PRIMARY KEY, customer, item, delivery)');
  const docket = await startDocket([]);
  await docket.admin.call('PUT', '/secrets/erpPath', { value: file });
  await docket.admin.publish(app);
  const insert = erp.prepare(`INSERT INTO orders VALUES (NULL, 'Harbour', ?, '2027-04-03')`);

  /** The milliseconds from the commit of all the orders until the last one's run has completed. */
  async function order(count: number): Promise<number> {
    const last = erp.transaction(() => {
      for (let index = 1; index < count; index += 1) insert.run(`Pump ${index}`);
      return String(insert.run('The last pump').lastInsertRowid);
    })();
    const start = performance.now();
    for (let after = ''; ;) {
      const { requests, asOf } = await docket.admin.call('GET', `/sql-requests?limit=1${after}`);
      if (requests[0]?.request.key === last && requests[0].state === 'completed') break;
      after = `&after=${asOf}`;
    }
    return performance.now() - start;
  }

  await order(WARM_UP);
  const before = await docket.usage();
  const rate = CROWD / ((await order(CROWD)) / 1000);
  const cpu = ((await docket.usage()).cpuMicroseconds - before.cpuMicroseconds) / CROWD;
  await docket.stop();
  erp.close();
  const inspections = await stored(docket, 'SELECT id FROM documents');
  assert.equal(inspections.length, WARM_UP + CROWD, 'Not every order has one inspection.');

  return [
    {
      work: 'Staged row to completed run',
      docket: throughput(rate, cpu),
      target: atLeast(rate, 2_000, '/s'),
    },
  ];
};
