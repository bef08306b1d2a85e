import { expect, type Page } from '@playwright/test';
import { button, connection, field, goTo } from '../testing/screens';
import { PASSWORD } from '../testing/server';
import type { Tablet } from '../testing/tablet';

/**
 * Reopens a page with no room left for Docket. It takes a restart, since a running browser goes by
 * the room that it last saw.
 */
export async function reopenFull(tablet: Tablet, address: string) {
  const page = await tablet.restart('about:blank');
  const devtools = await tablet.context.newCDPSession(page);
  const origin = tablet.network.url;
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await page.goto(address);
  return { page, makeRoom: () => devtools.send('Storage.overrideQuotaForOrigin', { origin }) };
}

/** Resolves once each is connected, with nothing left to send. */
export async function allSent(...pages: Page[]) {
  for (const page of pages) await expect(connection(page)).toHaveText('Online');
}

export async function signOut(page: Page, { hasUnsentWork = false } = {}) {
  if (!hasUnsentWork) await allSent(page);
  await goTo(page, 'Account');
  await button(page, 'Sign out').click();
  if (hasUnsentWork) await button(page.getByRole('dialog'), 'Sign out anyway').click();
  await expect(field(page, 'Username')).toBeVisible();
}

/** Answers the prompt of a device whose sign-in has ended. */
export async function signInAgain(page: Page, password = PASSWORD) {
  const dialog = page.getByRole('dialog');
  await field(dialog, 'Password').fill(password);
  await button(dialog, 'Sign in').click();
  await allSent(page);
}
