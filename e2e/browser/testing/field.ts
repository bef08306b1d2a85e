import type { Page } from '@playwright/test';
import { test as base } from './fixtures';
import { openInspection } from './screens';

interface Fixtures {
  /** Ines's tablet, online, with the form of her inspection at the harbour open. */
  atHarbour: Page;
  /** The same, once the tablet has lost its connection. */
  noSignal: Page;
}

export const test = base.extend<Fixtures>({
  atHarbour: async ({ jobs, tablet }, use) => {
    const page = await tablet.signIn('ines');
    await openInspection(page, 'Harbour');
    await page.waitForURL(jobs.Harbour);
    await use(page);
  },

  noSignal: async ({ atHarbour, tablet }, use) => {
    await tablet.disconnect(atHarbour);
    await use(atHarbour);
  },
});

/** Makes every write to the page's storage fail. Gives a function that frees space again. */
export async function fillDisk(page: Page) {
  const mend = await page.evaluateHandle(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The disk is full.', 'QuotaExceededError');
    };
    return () => void (IDBObjectStore.prototype.put = put);
  });
  return () => mend.evaluate((it) => it());
}

/** As when the system ends the browser to make room for the camera. */
export async function kill(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  const crashed = page.waitForEvent('crash');
  void devtools.send('Page.crash').catch(() => undefined);
  await crashed;
}
