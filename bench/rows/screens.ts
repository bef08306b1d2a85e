import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import type { Row } from '../row';
import { withBrowser } from '../support/browser';
import { PASSWORD } from '../support/docket';
import { FLAT, growthOf, TENFOLD, type Job } from '../support/growth';
import { checkPdf, openOffices, type Office } from '../support/office';
import { scratchFolder } from '../support/scratch';
import { listShown } from '../support/tablet';

interface Site extends Office {
  readonly page: Page;
}

/** Waits for the frame that draws an element with this text. A locator would look too seldom. */
async function shown(page: Page, selector: string, text: string): Promise<void> {
  await page.waitForFunction(
    (sought) =>
      [...document.querySelectorAll(sought.selector)].some(({ textContent }) =>
        textContent.includes(sought.text),
      ),
    { selector, text },
  );
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
}

/** Goes to another page of the app, as its back button would. */
function go(page: Page, path: string): Promise<void> {
  return page.evaluate((to) => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, path);
}

/** Opens a page, from one that costs nothing to leave. */
function opening(
  work: string,
  path: (site: Site) => string,
  selector: string,
  text: (site: Site) => string,
): Job<Site> {
  return {
    work,
    bound: TENFOLD,
    prepare: ({ page }) => go(page, '/account').then(() => shown(page, 'main', 'Change password')),
    act: (site) => go(site.page, path(site)).then(() => shown(site.page, selector, text(site))),
  };
}

function countOf({ sizes }: Site): string {
  return `${sizes.orders.toLocaleString('en')} orders`;
}

const JOBS: Job<Site>[] = [
  opening(
    'History of 2,000 versions',
    ({ busyOrder }) => `/documents/order/${busyOrder}?tab=history`,
    'main h2',
    () => 'Edited',
  ),
  opening(
    'Inbox of 500 entries',
    () => '/inbox',
    'main article h3',
    () => 'PO-',
  ),
  opening('Dashboard of 10,000 orders', () => '/dashboard', 'main section', countOf),
  {
    work: 'PDF of 1,000 lines, made on the device',
    bound: TENFOLD,
    async prepare({ page, round }) {
      await go(page, `/documents/round/${round}?tab=comments`);
      await page.getByRole('button', { name: 'Report' }).click();
      await shown(page, 'dialog button', 'PDF');
    },
    async act(site) {
      const saved = site.page.waitForEvent('download');
      await site.page.locator('dialog button', { hasText: 'PDF' }).dispatchEvent('click');
      checkPdf(site, await readFile(await (await saved).path()));
    },
  },
  {
    work: 'Publishing a label',
    bound: FLAT,
    async prepare({ page }, round) {
      await go(page, '/studio?page=app');
      await page.getByLabel('App name').fill(`Office ${round}`);
      await go(page, '/studio?page=publish');
      await page.getByRole('status', { name: 'Draft' }).getByText('Saved').waitFor();
      await shown(page, 'button:enabled', 'Publish version');
    },
    async act({ page }) {
      await page.locator('button', { hasText: 'Publish version' }).dispatchEvent('click');
      await shown(page, 'main', 'Nothing to publish');
    },
  },
];

/** A page in the background is drawn only once a second. */
function inFront(job: Job<Site>): Job<Site> {
  const prepare: Job<Site>['prepare'] = async (site, round) => {
    await site.page.bringToFront();
    await job.prepare?.(site, round);
  };
  return { ...job, prepare };
}

async function signIn(office: Office, page: Page): Promise<Site> {
  const site = { ...office, page };
  await page.goto(`${office.url}/documents/order`);
  await page.getByLabel('Username').fill('admin');
  await page.getByLabel('Password').fill(PASSWORD);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.keyboard.press('Enter');
  await listShown(page, countOf(site));
  return site;
}

export const screens: Row = async () => {
  const [small, large] = await openOffices();
  const figures = await withBrowser(scratchFolder(), async ({ page, cpuSeconds }) => {
    const sites = [
      await signIn(small, page),
      await signIn(large, await page.context().newPage()),
    ] as const;
    return growthOf(JOBS.map(inFront), sites, async () => (await cpuSeconds()) * 1000);
  });
  return figures.map((figure) => ({ ...figure, work: `${figure.work}, on screen` }));
};
