import { gzipSync } from 'node:zlib';
import type { Locator } from '@playwright/test';

export const BUDGET_BYTES = 180_000;

/** Holds back every timer, such as those that start the sync and fetch the rest ahead of need. */
const NO_TIMERS = `{
  const later = setTimeout;
  window.setTimeout = (work, delay = 0, ...rest) => (delay < 200 ? later(work, delay, ...rest) : 0);
}`;

/** The JavaScript that a signed-in page loads from `url` until it shows `ready`, and its gzipped size. */
export async function weigh(url: string, ready: Locator): Promise<{ code: string; bytes: number }> {
  const page = ready.page();
  await page.addInitScript(NO_TIMERS);
  await page.goto(url);
  await ready.waitFor();
  const scripts = await page.evaluate(() => {
    const addresses = performance.getEntriesByType('resource').map(({ name }) => name);
    const loaded = addresses.filter((address) => address.endsWith('.js'));
    return Promise.all(loaded.map(async (address) => (await fetch(address)).text()));
  });
  const bytes = scripts.reduce((sum, script) => sum + gzipSync(script).length, 0);
  return { code: scripts.join(), bytes };
}
