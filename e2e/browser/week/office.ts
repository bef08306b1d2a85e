import { expect, type Page } from '@playwright/test';
import { button, field, goTo, heading, pick, save } from '../testing/screens';
import { openClaim } from './assessing';

export async function importClaims(page: Page) {
  const dialog = page.getByRole('dialog');
  await goTo(page, 'Claims');
  await button(page, 'Import').click();
  await field(page, 'Spreadsheet').setInputFiles('e2e/browser/week/claims.csv');
  await expect(dialog).toContainText('15 to create, 0 to update, 0 unchanged');
  await button(dialog, 'Import').click();
  await expect(dialog).toContainText('15 created');
  await button(page, 'Close').click();
}

export async function reassign(page: Page, claim: string, assessor: string) {
  await openClaim(page, claim);
  await pick(page, 'Assessor', assessor);
  await save(page);
  await expect(heading(page)).toContainText('Received');
}

/** Takes a claim to its next status. */
export async function pass(page: Page, claim: string, action: 'Check' | 'Approve') {
  await openClaim(page, claim);
  await button(page, action).click();
  await expect(heading(page)).toContainText(new RegExp(`${action}e?d\\s*Received`));
}

export async function resetLinkFor(admin: Page, name: string) {
  await admin.goto('/admin');
  await admin.getByRole('button', { name }).click();
  await button(admin, 'Sign-ins and reset link').click();
  await button(admin, 'Make a reset link').click();
  const { pathname, hash } = new URL(await field(admin, 'Reset link').inputValue());
  return pathname + hash;
}

export async function fleetRow(admin: Page, name: string) {
  await admin.goto('/admin?tab=devices');
  return admin
    .getByRole('list', { name: 'Devices' })
    .getByRole('listitem')
    .filter({ hasText: name });
}
