import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { amount, atLeast, atMost, throughput, type Figure, type Row } from '../row';
import { startDocket, stored, type Docket } from '../support/docket';
import { csvOf, manyOrders, ORDER_TYPE } from '../support/orders';
import { whileReading } from '../support/reader';
import { untilRun } from '../support/runs';
import { scratchFolder } from '../support/scratch';

const ITEMS = Number(process.env.BENCH_DOCUMENTS ?? 100_000);

const publish = { rule: 'publishToDocuments', type: 'order', key: 'reference' };
const connector = { kind: 'spreadsheet', path: 'orders.csv', key: 'reference' };
const APP = {
  format: 1,
  userGroups: ['staff'],
  types: [ORDER_TYPE],
  pipelines: [{ name: 'orders', on: { onPublish: [publish] } }],
  sources: [{ name: 'orders', connector, pipelines: ['orders'] }],
};

async function measure(
  docket: Docket,
  work: string,
  count: 'added' | 'unchanged',
): Promise<{ rate: number; figures: Figure[] }> {
  const before = await docket.usage();
  const { result: run, wait } = await whileReading(docket, async () => {
    const { id } = await docket.admin.call('POST', '/sources/orders/crawls');
    return untilRun(docket, 'kind=crawl', (it) => it.id === id && it.finishedAt !== null);
  });
  assert.equal(run.progress?.crawl?.[count], ITEMS, run.error?.message);
  const cpu = ((await docket.usage()).cpuMicroseconds - before.cpuMicroseconds) / ITEMS;
  const seconds = (Date.parse(run.finishedAt ?? '') - Date.parse(run.startedAt ?? '')) / 1000;
  const rate = ITEMS / seconds;
  const figures = [
    { work, docket: throughput(rate, cpu) },
    {
      work: `${work}: a read meanwhile, p99`,
      docket: amount(wait, ' ms'),
      target: atMost(wait, 50, ' ms'),
    },
  ];
  return { rate, figures };
}

export const crawl: Row = async () => {
  const folder = scratchFolder();
  await writeFile(join(folder, connector.path), csvOf(manyOrders(ITEMS)));
  const docket = await startDocket([], { DOCKET_ALLOW_FOLDERS: folder });
  await docket.admin.publish(APP);
  const first = await measure(docket, 'First crawl', 'added');
  const again = await measure(docket, 'Unchanged crawl', 'unchanged');

  const { peakMegabytes } = await docket.usage();
  await docket.stop();
  const [versions] = await stored<number>(docket, 'SELECT COUNT(*) FROM history');
  assert.equal(versions, ITEMS, 'Some items were missed, or written twice.');
  const ratio = again.rate / first.rate;
  return [
    ...first.figures,
    ...again.figures,
    {
      work: 'Unchanged crawl, times as fast as the first',
      docket: amount(ratio),
      target: atLeast(ratio, 10),
    },
    {
      work: `Server memory, peak over a crawl of ${amount(ITEMS)} items`,
      docket: amount(peakMegabytes, ' MB'),
      target: atMost(peakMegabytes, 300, ' MB'),
    },
  ];
};
