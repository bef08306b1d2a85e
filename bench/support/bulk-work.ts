import assert from 'node:assert/strict';
import { Client } from '../../server/testing/client';
import { limited, throughput, type Figure } from '../row';
import { appOf, type Docket } from './docket';
import { ORDER_TYPE } from './orders';
import { whileReading } from './reader';
import { untilRun } from './runs';

const [approve] = ORDER_TYPE.actions;
const approveAll = { ...approve, name: 'approveAll', kind: 'bulk', condition: 'F["amount"] > 0' };
const reopenAll = {
  name: 'reopenAll',
  kind: 'scheduled',
  from: { approved: [] },
  to: 'submitted',
  schedule: { every: 'PT2S' },
  rules: [
    { rule: 'setField', field: 'approvedBy', value: 'NULL' },
    { rule: 'setField', field: 'parcels', value: 'F["parcels"] + 1' },
  ],
};

export const BULK_TYPE = { ...ORDER_TYPE, actions: [...ORDER_TYPE.actions, approveAll] };

// Each of these three works on `count` orders, and gives the milliseconds that it took.

export async function importOrders(docket: Docket, count: number, csv: Buffer): Promise<number> {
  const start = performance.now();
  const { created } = await new Client(docket.url, docket.token).call('POST', '/import/order', csv);
  assert.equal(created, count);
  return performance.now() - start;
}

export async function approveInBulk(docket: Docket, count: number): Promise<number> {
  const [user, start] = [new Client(docket.url, docket.token), performance.now()];
  const filter = 'status = "submitted"';
  assert.equal((await user.call('POST', '/bulk/order/approveAll', { filter })).done, count);
  return performance.now() - start;
}

export async function reopenOnSchedule(docket: Docket, count: number): Promise<number> {
  await docket.admin.publish(appOf([{ ...BULK_TYPE, actions: [...BULK_TYPE.actions, reopenAll] }]));
  const run = await untilRun(
    docket,
    'state=completed',
    ({ name, progress }) => name === 'order.reopenAll' && progress?.done === count,
  );
  return Date.parse(run.finishedAt ?? '') - Date.parse(run.startedAt ?? '');
}

/** The rate of such work, and how long a reader has to wait meanwhile. */
export async function besideReader(
  docket: Docket,
  work: string,
  count: number,
  act: (docket: Docket, count: number) => Promise<number>,
): Promise<Figure[]> {
  const before = await docket.usage();
  const { result: milliseconds, wait } = await whileReading(docket, () => act(docket, count));
  const cpu = ((await docket.usage()).cpuMicroseconds - before.cpuMicroseconds) / count;
  return [
    { work, docket: throughput(count / (milliseconds / 1000), cpu) },
    limited(`${work}: a read meanwhile, p99`, wait, 50, ' ms'),
  ];
}
