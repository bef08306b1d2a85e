import type { Locator, Page } from '@playwright/test';
import { button } from './screens';

export const tree = (page: Page) => page.getByRole('list', { name: 'Rules', exact: true });
export const library = (page: Page) => page.getByRole('region', { name: 'Rule library' });
export const rules = (scope: Locator) => scope.locator('[data-rule]');
export const editor = (scope: Page | Locator, name: string) =>
  scope.getByRole('textbox', { name, exact: true });

export const sidebar = (page: Page) => page.getByRole('navigation', { name: 'Studio' });
export const draftState = (page: Page) => page.getByRole('status', { name: 'Draft' });

/** At a width that leaves room for the sidebar, the library and a pane. */
export async function openStudio(page: Page, search = '') {
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto(`/studio${search}`);
  return page;
}

export async function addRule(page: Page, name: string) {
  await library(page).getByRole('searchbox').fill(name);
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name, exact: true }).waitFor();
}

export async function centreOf(target: Locator) {
  await target.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page: Page, from: Locator, to: Locator) {
  await from.hover();
  await page.mouse.down();
  const { x, y } = await centreOf(to);
  await page.mouse.move(x, y, { steps: 4 });
  await page.mouse.up();
}

export async function choose(page: Page, rule: string, command: string) {
  await page
    .getByRole('button', { name: `Menu of ${rule}` })
    .first()
    .click();
  await button(page.getByRole('dialog', { name: 'Menu' }), command).click();
}
