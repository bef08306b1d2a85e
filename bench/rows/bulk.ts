import assert from 'node:assert/strict';
import { amount, limited, type Figure, type Row } from '../row';
import {
  approveInBulk,
  besideReader,
  BULK_TYPE,
  importOrders,
  reopenOnSchedule,
} from '../support/bulk-work';
import { countStored, startDocket } from '../support/docket';
import { csvOf, manyOrders } from '../support/orders';

export async function measureBulk(count: number, env?: NodeJS.ProcessEnv): Promise<Figure[]> {
  const docket = await startDocket([BULK_TYPE], env);
  const csv = csvOf(manyOrders(count));
  const figures = [
    ...(await besideReader(docket, 'Import', count, () => importOrders(docket, count, csv))),
    ...(await besideReader(docket, 'Bulk action', count, approveInBulk)),
    ...(await besideReader(docket, 'Scheduled action', count, reopenOnSchedule)),
  ];
  const { peakMegabytes } = await docket.usage();
  await docket.stop();
  const versions = await countStored(docket, 'history');
  assert.equal(versions, 3 * count, 'Some documents missed a step, or had one twice.');
  const memory = `Server memory, peak over ${amount(count)} documents`;
  return [...figures, limited(memory, peakMegabytes, 300, ' MB')];
}

export const bulk: Row = () => measureBulk(Number(process.env.BENCH_DOCUMENTS ?? 100_000));
