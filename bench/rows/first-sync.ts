import assert from 'node:assert/strict';
import { amount, atMost, beside, type Row } from '../row';
import { withBrowser } from '../support/browser';
import { servePeer } from '../support/peers';
import { scratchFolder } from '../support/scratch';
import { DOCUMENTS, syncedTablet, tabletOrders } from '../support/tablet';

const POUCHDB = {
  packages: ['pouchdb-browser@9.0.0', 'events@3.3.0'],
  entry: `export { default as PouchDB } from 'pouchdb-browser';`,
};

declare const peer: {
  PouchDB: new (name: string) => {
    bulkDocs(documents: object[]): Promise<unknown>;
    info(): Promise<{ doc_count: number }>;
  };
};

/** The documents are in the page already, so PouchDB pays for no network and draws no list. */
async function pouchCpuSeconds(): Promise<number> {
  const url = await servePeer(POUCHDB);
  const orders = tabletOrders().map((values, index) => ({ _id: `order-${index}`, ...values }));
  return withBrowser(scratchFolder(), async ({ page, cpuSeconds }) => {
    await page.goto(url);
    const inPage = await page.evaluateHandle((json) => JSON.parse(json), JSON.stringify(orders));
    const before = await cpuSeconds();
    const count = await inPage.evaluate(async (all: object[]) => {
      const database = new peer.PouchDB('orders');
      while (all.length > 0) await database.bulkDocs(all.splice(0, 1_000));
      return (await database.info()).doc_count;
    });
    assert.equal(count, DOCUMENTS);
    return (await cpuSeconds()) - before;
  });
}

export const firstSync: Row = async () => {
  const { cpuSeconds, firstListSeconds, seconds } = (await syncedTablet()).firstSync;
  return [
    {
      work: 'First sync of 50,000, browser CPU',
      ...beside(' s', cpuSeconds, ['PouchDB', await pouchCpuSeconds()], ['≤', 1, 6]),
    },
    {
      work: 'First sync, to a usable list',
      docket: amount(firstListSeconds, ' s'),
      target: atMost(firstListSeconds, 1, ' s'),
    },
    { work: 'First sync, to the last document', docket: amount(seconds, ' s') },
  ];
};
