import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { jpeg, strike } from '../testing/pictures';
import { button, field, goTo, heading, link } from '../testing/screens';
import { hashOf, type Job } from './ledger';

export async function openClaim(page: Page, claim: string) {
  await goTo(page, 'Claims');
  await expect(page.getByRole('searchbox')).toBeVisible();
  await link(page.getByRole('main').getByRole('listitem'), claim).click();
  await expect(heading(page)).toContainText(claim);
}

/** Painted from its name, so that no two are alike. */
export function photo(page: Page, name: string) {
  const bands = hashOf(Buffer.from(name)).match(/.{6}/g);
  return jpeg(page, name, { bands: bands.map((it) => `#${it}`) });
}

export async function sign(page: Page, driver: string) {
  const dialog = page.getByRole('dialog');
  await button(page, "Driver's signature").click();
  await strike(dialog.locator('canvas').last());
  await field(dialog, 'Or type your name').fill(driver);
  await button(dialog, 'Done').click();
  await expect(button(page, `${driver}.png`)).toBeVisible();
}

/** The hash of a file as the open form holds it. */
async function hashShown(page: Page, name: string) {
  await button(page, name).click();
  const saving = page.waitForEvent('download');
  await button(page.getByRole('dialog'), 'Download').click();
  const bytes = await readFile(await (await saving).path());
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  return hashOf(bytes);
}

export interface Visit {
  readonly by: string;
  readonly photos?: number;
  readonly mileage?: number;
}

/** Fills in the open form, and gives the job as the screen shows it. */
export async function fillIn(page: Page, claim: string, visit: Visit): Promise<Job> {
  const { by, photos: count = 1, mileage } = visit;
  const description = `${await field(page, 'Description').inputValue()}. Seen by ${by}.`;
  await field(page, 'Description').fill(description);
  if (mileage) await field(page, 'Mileage').fill(String(mileage));

  const photos = [];
  for (let number = 1; number <= count; number += 1) {
    const name = `${by}-${claim}-${number}.jpg`;
    await field(page, 'Photos').setInputFiles(await photo(page, name));
    photos.push(await hashShown(page, name));
  }
  const driver = `Driver ${claim} for ${by}`;
  await sign(page, driver);
  return { claim, description, photos, signature: [await hashShown(page, `${driver}.png`)] };
}

/** Resolves once the screen says that the assessment is saved. */
export async function handIn(page: Page) {
  await button(page, 'Assess').click();
  await expect(heading(page)).toContainText(/Assessed\s*(On this device|Received)/);
}

export async function assess(page: Page, claim: string, visit: Visit) {
  await openClaim(page, claim);
  const job = await fillIn(page, claim, visit);
  await handIn(page);
  return job;
}
