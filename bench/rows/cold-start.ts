import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import type * as Y from 'yjs';
import type { Line, Values } from '#shared/model/document';
import { beside, median, type Row } from '../row';
import { withBrowser, type Browser } from '../support/browser';
import { servePeer } from '../support/peers';
import { scratchFolder } from '../support/scratch';
import {
  checkSearch,
  DOCUMENTS,
  FULL_COUNT,
  listShown,
  syncedTablet,
  tabletOrders,
} from '../support/tablet';

const ROUNDS = 3;
const REST_MILLISECONDS = 1_500;

const Y_INDEXEDDB = {
  packages: ['y-indexeddb@9.0.12', 'yjs@13.6.33'],
  entry: `export * as Y from 'yjs'; export { IndexeddbPersistence } from 'y-indexeddb';`,
};

declare const peer: {
  Y: typeof Y;
  IndexeddbPersistence: new (
    name: string,
    doc: Y.Doc,
  ) => { whenSynced: Promise<unknown>; db: IDBDatabase };
};

/** Runs in the page. One Y.Doc holds every order, with its fields and lines as shared types. */
async function fillPeer(json: string): Promise<void> {
  const doc = new peer.Y.Doc();
  doc.transact(() => {
    for (const { items, ...values } of JSON.parse(json) as Values[]) {
      const lines = (items as Line[]).map((line) => new peer.Y.Map(Object.entries(line)));
      const entries = Object.entries({ ...values, items: peer.Y.Array.from(lines) });
      doc.getMap('orders').set(String(values.reference), new peer.Y.Map(entries));
    }
  });
  const persistence = new peer.IndexeddbPersistence('orders', doc);
  await persistence.whenSynced;
  // A read waits for the write before it.
  const read = persistence.db.transaction('updates').objectStore('updates').count();
  await new Promise((resolve) => read.addEventListener('success', resolve));
}

/** Runs in the page. The peer has only to load: it sorts and draws nothing. */
async function openPeer(): Promise<{ count: number; seconds: number }> {
  const doc = new peer.Y.Doc();
  await new peer.IndexeddbPersistence('orders', doc).whenSynced;
  return { count: doc.getMap('orders').size, seconds: performance.now() / 1000 };
}

async function startPeer({ page }: Browser, url: string): Promise<number> {
  await page.goto(url);
  const { count, seconds } = await page.evaluate(openPeer);
  assert.equal(count, DOCUMENTS);
  return seconds;
}

async function startFieldApp({ page }: Browser, url: string): Promise<number> {
  await page.goto(url, { waitUntil: 'commit' });
  const seconds = await listShown(page, FULL_COUNT);
  await checkSearch(page);
  return seconds;
}

/** Chromium goes on starting for a while after it first answers, and takes a core to do so. */
async function rested(browser: Browser): Promise<Browser> {
  await pause(REST_MILLISECONDS);
  return browser;
}

export const coldStart: Row = async () => {
  const { profile, listUrl } = await syncedTablet();
  const [peerProfile, peerUrl] = [scratchFolder(), await servePeer(Y_INDEXEDDB)];
  await withBrowser(peerProfile, async ({ page }) => {
    await page.goto(peerUrl);
    await page.evaluate(fillPeer, JSON.stringify(tabletOrders()));
  });

  async function race(
    before: (browser: Browser) => Promise<Browser>,
  ): Promise<[number, [string, number]]> {
    const ours: number[] = [];
    const theirs: number[] = [];
    while (ours.length < ROUNDS) {
      ours.push(await withBrowser(profile, async (it) => startFieldApp(await before(it), listUrl)));
      theirs.push(
        await withBrowser(peerProfile, async (it) => startPeer(await before(it), peerUrl)),
      );
    }
    return [median(ours), ['y-indexeddb', median(theirs)]];
  }

  const [atOnce, afterRest] = [await race(async (browser) => browser), await race(rested)];
  return [
    { work: 'Cold offline start to a list of 50,000', ...beside(' s', ...atOnce, ['≤', 1, 5]) },
    { work: 'The same, once the browser itself has started', ...beside(' s', ...afterRest) },
  ];
};
