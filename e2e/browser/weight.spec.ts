import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { test } from './testing/orders';
import { link, signIn } from './testing/screens';

const BUDGET_BYTES = 180_000;

test.use({ serviceWorkers: 'block' });

test('a list shows within the budget of JavaScript, and without the rules', async ({
  orders,
  server,
  page,
}) => {
  await page.goto(server.url + orders.Bolts);
  await signIn(page, 'olga');
  await page.getByText('Online', { exact: true }).waitFor();
  // No timer, such as those that start the sync and fetch the rest ahead of need.
  await page.addInitScript(() => {
    const later = window.setTimeout;
    const soon = (work: () => void, delay = 0, ...rest: []) =>
      delay < 200 ? later(work, delay, ...rest) : 0;
    Object.assign(window, { setTimeout: soon });
  });
  await page.goto(`${server.url}/documents/order`);
  await link(page, 'Bolts').waitFor();

  const loaded = await page.evaluate(() => {
    const addresses = performance.getEntriesByType('resource').map(({ name }) => name);
    const scripts = addresses.filter((address) => address.endsWith('.js'));
    return Promise.all(scripts.map(async (address) => (await fetch(address)).text()));
  });
  expect(loaded.join()).toContain('Show by status');
  expect(loaded.join()).not.toContain('Confirm Dialog');
  expect(loaded.reduce((sum, script) => sum + gzipSync(script).length, 0)).toBeLessThan(
    BUDGET_BYTES,
  );
});
