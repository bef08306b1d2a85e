import { expect, type Locator, type Page } from '@playwright/test';
import { PASSWORD } from './server';

export const CHECKLIST = ['Fences and gates', 'Lighting', 'Paved surfaces', 'Fire equipment'];

type Scope = Page | Locator;

export const button = (scope: Scope, name: string) =>
  scope.getByRole('button', { name, exact: true });

export const field = (scope: Scope, label: string) => scope.getByLabel(label, { exact: true });

export const link = (scope: Scope, name: string) => scope.getByRole('link', { name });

export const connection = (page: Page) => page.getByRole('status', { name: 'Connection' });

/** A document's title, status and sync state. */
export const heading = (page: Page) => page.locator('main header');

/** A page stays, with all its controls, until the next has loaded. Only then does the address change. */
export async function follow(target: Locator) {
  const page = target.page();
  const to = await target.evaluate((anchor: HTMLAnchorElement) => anchor.href);
  const from = page.url();
  await target.click();
  await expect(page).toHaveURL(({ href }) => href === to || href !== from);
}

export async function goTo(page: Page, place: string) {
  await follow(link(page.getByRole('navigation', { name: 'Main' }), place));
}

export async function openInspection(page: Page, site: string) {
  await goTo(page, 'Inspections');
  await page.getByRole('searchbox').fill(site);
  await follow(link(page, site));
  await expect(field(page, 'Notes')).toBeVisible();
}

export async function signIn(page: Page, username: string) {
  await field(page, 'Username').fill(username);
  await field(page, 'Password').fill(PASSWORD);
  await button(page, 'Sign in').click();
  await expect(connection(page)).toHaveText('Online');
}

export async function pick(page: Page, label: string, text: string) {
  await field(page, label).fill(text);
  await page.getByRole('option', { name: text }).click();
}

export const option = (scope: Scope, label: string, name: string) =>
  field(scope, label).getByRole('radio', { name });

export async function passChecklist(page: Page) {
  for (const label of CHECKLIST) await option(page, label, 'Pass').check();
}

export async function addDefect(page: Page, description: string) {
  await button(page, 'Add line').click();
  await field(page, 'Description').last().fill(description);
}

export async function save(page: Page) {
  await button(page, 'Save').click();
  await expect(button(page, 'Save')).toBeDisabled();
}
