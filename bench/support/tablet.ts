import assert from 'node:assert/strict';
import type { Page } from '@playwright/test';
import type { Values } from '#shared/model/document';
import { withBrowser, type Browser } from './browser';
import { createDocuments, PASSWORD, startDocket, stored, USERNAME } from './docket';
import { itemLines, ITEMS_FIELD, ORDER_TYPE, orderValues } from './orders';
import { scratchFolder } from './scratch';
import { SURVEY, SURVEY_TYPE } from './survey';

export const DOCUMENTS = 50_000;

/** The end of the line below the list, once the device holds everything. */
export const FULL_COUNT = `${DOCUMENTS.toLocaleString('en')} orders`;

const MORE_FIELDS = ['street', 'postcode', 'contact', 'phone'];

/** Orders of 15 fields and 1 to 5 lines, in no useful order. */
export function tabletOrders(): Values[] {
  return Array.from({ length: DOCUMENTS }, (_, index) => ({
    ...orderValues((index * 7_919) % DOCUMENTS),
    ...Object.fromEntries(MORE_FIELDS.map((name) => [name, `${name} ${index}`])),
    approvedBy: USERNAME,
    approvedAt: '2030-01-01T12:00:00.000Z',
    items: itemLines(1 + (index % 5)),
  }));
}

/** A browser profile that has been through its first sync, with a server that has since stopped. */
export interface Tablet {
  readonly profile: string;
  readonly listUrl: string;
  /** The one long form that it holds beside the orders. */
  readonly surveyUrl: string;
  readonly firstSync: { cpuSeconds: number; firstListSeconds: number; seconds: number };
}

let synced: Promise<Tablet> | undefined;

/** The rows that need a tablet share one. */
export function syncedTablet(): Promise<Tablet> {
  return (synced ??= prepare());
}

async function prepare(): Promise<Tablet> {
  const more = MORE_FIELDS.map((name) => ({ name, type: 'text' }));
  const fields = [...ORDER_TYPE.fields, ...more, ITEMS_FIELD];
  const docket = await startDocket([{ ...ORDER_TYPE, fields }, SURVEY_TYPE]);
  await createDocuments(docket, 'survey', [SURVEY]);
  const [survey] = await stored<string>(docket, 'SELECT id FROM documents');
  await createDocuments(docket, 'order', tabletOrders());

  const [profile, listUrl] = [scratchFolder(), `${docket.url}/documents/order`];
  const firstSync = await withBrowser(profile, (browser) => signInAndSync(browser, listUrl));
  await docket.stop();
  return { profile, listUrl, surveyUrl: `${docket.url}/documents/survey/${survey}`, firstSync };
}

async function signInAndSync(browser: Browser, listUrl: string): Promise<Tablet['firstSync']> {
  const { page } = browser;
  await page.goto(listUrl);
  await page.getByLabel('Username').fill(USERNAME);
  await page.getByLabel('Password').fill(PASSWORD);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  const cpuBefore = await browser.cpuSeconds();
  const start = await page.evaluate(() => performance.now() / 1000);
  await page.keyboard.press('Enter');
  const firstListSeconds = (await listShown(page, 'orders')) - start;
  const seconds = (await listShown(page, FULL_COUNT)) - start;
  const cpuSeconds = (await browser.cpuSeconds()) - cpuBefore;
  await checkSearch(page);
  return { cpuSeconds, firstListSeconds, seconds };
}

/** Seconds from the start of navigation until the list has rows, and its count ends in `ending`. */
export async function listShown(page: Page, ending: string): Promise<number> {
  const shown = await page.waitForFunction(
    (text) => {
      const counts = [...document.querySelectorAll('main [role=status]')];
      const isCounted = counts.some(({ textContent }) => textContent.trim().endsWith(text));
      return isCounted && document.querySelector('main li a') && performance.now() / 1000;
    },
    ending,
    { polling: 20 },
  );
  return Number(await shown.jsonValue());
}

/** A list is usable if it finds an order from its far end. */
export async function checkSearch(page: Page): Promise<void> {
  const reference = String(orderValues(DOCUMENTS - 1).reference);
  await page.getByRole('searchbox').fill(reference);
  await page.getByText(`1 of ${FULL_COUNT}`).waitFor();
  assert.match(await page.locator('main li a').innerText(), new RegExp(reference));
}
