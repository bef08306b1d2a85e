import assert from 'node:assert/strict';
import { amount, atLeast, atMost, median, throughput, type Figure, type Row } from '../row';
import { createDocuments, startDocket, stored } from '../support/docket';
import { sendLoad, type Post } from '../support/load';
import { manyOrders, ORDER_TYPE } from '../support/orders';
import { untilRun } from '../support/runs';

const ALONE = 100;

const markPaid = {
  name: 'markPaid',
  kind: 'event',
  eventType: 'payment',
  filter: '_id = {{F["order"]}}',
  from: { submitted: [] },
  to: 'approved',
  rules: [{ rule: 'setField', field: 'approvedAt', value: 'NOW()' }],
};

export async function measureEvents(crowd: number, env?: NodeJS.ProcessEnv): Promise<Figure[]> {
  const warmUp = crowd / 2;
  const docket = await startDocket([{ ...ORDER_TYPE, actions: [markPaid] }], env);
  const orders = manyOrders(warmUp + crowd + ALONE);
  await createDocuments(docket, 'order', orders);
  const ids = await stored<string>(docket, 'SELECT id FROM documents');
  const payments = ids.map((order): Post => ({
    path: '/api/events',
    body: { type: 'payment', info: { order } },
  }));

  const untilDone = (): Promise<unknown> =>
    untilRun(docket, 'limit=1', ({ state }) => state === 'completed');

  /** The milliseconds from the first request until the last action has committed. */
  async function pay(count: number): Promise<number> {
    const load = { token: docket.admin.token ?? '', posts: payments.splice(0, count) };
    const start = performance.now();
    await sendLoad(docket, { ...load, connections: 32 });
    await untilDone();
    return performance.now() - start;
  }

  await pay(warmUp);
  const before = await docket.usage();
  const rate = crowd / ((await pay(crowd)) / 1000);
  const cpu = ((await docket.usage()).cpuMicroseconds - before.cpuMicroseconds) / crowd;
  const waits: number[] = [];
  for (const { body } of payments) {
    const start = performance.now();
    await docket.admin.call('POST', '/events', body);
    await untilDone();
    waits.push(performance.now() - start);
  }
  await docket.stop();
  const paid = await stored(
    docket,
    "SELECT id FROM documents WHERE status = 'approved' AND version = 2",
  );
  assert.equal(paid.length, orders.length, 'Some events did not reach their order.');

  const wait = median(waits);
  return [
    {
      work: 'Event to finished action',
      docket: throughput(rate, cpu),
      target: atLeast(rate, 3_000, '/s'),
    },
    {
      work: 'Event to finished action, idle',
      docket: amount(wait, ' ms'),
      target: atMost(wait, 10, ' ms'),
    },
  ];
}

export const events: Row = () => measureEvents(10_000);
