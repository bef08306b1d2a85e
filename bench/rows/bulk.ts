import assert from 'node:assert/strict';
import { Client } from '../../server/testing/client';
import { amount, atLeast, atMost, type Figure, type Row } from '../row';
import { startDocket, stored, type Docket } from '../support/docket';
import { ORDER_TYPE, ordersAsCsv } from '../support/orders';
import { whileReading } from '../support/reader';
import { untilRun } from '../support/runs';

const DOCUMENTS = Number(process.env.BENCH_DOCUMENTS ?? 100_000);

/** Six and four times what Directus 11.17 does on two cores: 895 creates, 1,540 updates a second. */
const TARGETS = { import: 5_370, action: 6_160 };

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

/** Times work on every document, and meanwhile how long a reader has to wait. */
async function measure(
  docket: Docket,
  work: string,
  target: number,
  act: () => Promise<number | undefined>,
): Promise<Figure[]> {
  const [before, start] = [await docket.usage(), performance.now()];
  const timed = async (): Promise<number> => (await act()) ?? performance.now() - start;
  const { result: milliseconds, wait } = await whileReading(docket, timed);
  const cpu = ((await docket.usage()).cpuMicroseconds - before.cpuMicroseconds) / DOCUMENTS;
  const rate = DOCUMENTS / (milliseconds / 1000);
  return [
    {
      work,
      docket: `${amount(rate, '/s')}, ${amount(cpu, ' µs')} of CPU`,
      target: atLeast(rate, target, '/s'),
    },
    {
      work: `${work}: a read meanwhile, p99`,
      docket: amount(wait, ' ms'),
      target: atMost(wait, 50, ' ms'),
    },
  ];
}

export const bulk: Row = async () => {
  const docket = await startDocket([{ ...ORDER_TYPE, actions: [approveAll] }]);
  const user = new Client(docket.url, docket.token);
  const csv = Buffer.from(ordersAsCsv(DOCUMENTS));

  const imported = await measure(docket, 'Import', TARGETS.import, async () => {
    assert.equal((await user.call('POST', '/import/order', csv)).created, DOCUMENTS);
    return undefined;
  });
  const approved = await measure(docket, 'Bulk action', TARGETS.action, async () => {
    const { done } = await user.call('POST', '/bulk/order/approveAll', { filter: '' });
    assert.equal(done, DOCUMENTS);
    return undefined;
  });
  const reopened = await measure(docket, 'Scheduled action', TARGETS.action, async () => {
    const types = [{ ...ORDER_TYPE, actions: [approveAll, reopenAll] }];
    await docket.admin.publish({ format: 1, userGroups: ['staff'], types });
    const run = await untilRun(
      docket,
      'state=completed',
      ({ name, progress }) => name === 'order.reopenAll' && progress?.done === DOCUMENTS,
    );
    return Date.parse(run.finishedAt ?? '') - Date.parse(run.startedAt ?? '');
  });

  const { peakMegabytes } = await docket.usage();
  await docket.stop();
  const [versions] = stored<number>(docket, 'SELECT COUNT(*) FROM history');
  assert.equal(versions, 3 * DOCUMENTS, 'Some documents missed a step, or had one twice.');
  const work = `Server memory, peak over ${amount(DOCUMENTS)} documents`;
  const memory = {
    work,
    docket: amount(peakMegabytes, ' MB'),
    target: atMost(peakMegabytes, 300, ' MB'),
  };
  return [...imported, ...approved, ...reopened, memory];
};
