import { expect, type Locator, type Page } from '@playwright/test';
import { button, field, goTo } from '../testing/screens';
import { handIn } from './assessing';

export const entriesOn = (page: Page, claim: string) => page.getByRole('article', { name: claim });

/** Corrects an assessment that was made on the old form. */
export async function addMileage(page: Page, claim: string, mileage: number) {
  await goTo(page, 'Inbox');
  await expect(entriesOn(page, claim)).toContainText('Mileage is required.');
  await button(entriesOn(page, claim), 'Correct').click();
  await expect(field(page, 'Mileage')).toBeVisible();
  await expect(page.getByRole('main')).toContainText('Mileage is required.');
  await field(page, 'Mileage').fill(String(mileage));
  await handIn(page);
}

export async function discard(entry: Locator) {
  await button(entry, 'Discard').click();
  await button(entry.page().getByRole('dialog'), 'Discard').click();
  await expect(entry).toHaveCount(0);
}
