import { readFile } from 'node:fs/promises';
import type { Locator } from '@playwright/test';
import { expect } from '@playwright/test';
import { shop } from '../../server/import/testing/sheets';
import { check } from './testing/accessibility';
import { test } from './testing/fixtures';
import { button, field, goTo, option } from './testing/screens';

const csv = (text: string) => ({ name: 'in.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });

async function saved(control: Locator) {
  const download = control.page().waitForEvent('download');
  await control.click();
  return readFile(await (await download).path(), 'utf8');
}

test('a sheet is previewed, imported and exported, by hand and in bulk', async ({
  server,
  desk,
}) => {
  await server.setUp(null);
  await server.api('PUT', '/app', shop);
  const page = await desk('admin');
  const dialog = page.getByRole('dialog');
  await goTo(page, 'Orders');

  await button(page, 'Import').click();
  const rows = 'Ref;Due;Margin\n007;03-04-2027;1,5\n008;05-04-2027;2\n009;06-04-2027;much';
  await field(page, 'Spreadsheet').setInputFiles(csv(rows));
  await button(page, 'Day first: 3 April 2027').waitFor();
  await check(page, 'question');
  await button(page, 'Day first: 3 April 2027').click();
  await field(page, 'Field for Ref').selectOption('Code');
  await expect(field(page, 'Match rows by')).toHaveValue('code');
  await expect(dialog).toContainText('2 to create, 0 to update, 0 unchanged, 1 with errors');
  await expect(dialog.getByRole('row', { name: /^Due/ })).toContainText('Apr 3, 2027');
  await check(page, 'preview');
  expect((await server.api('GET', '/documents/order')).documents).toEqual([]);

  await button(dialog, 'Import').click();
  expect(await saved(button(page, 'Download refused rows'))).toContain('009,06-04-2027,much,');
  await check(page, 'result');
  await button(page, 'Close').click();

  await page.getByRole('searchbox').fill('008');
  await button(page, 'Export').click();
  await option(page, 'Format', 'CSV').check();
  await check(page, 'export');
  expect((await saved(button(dialog, 'Export'))).match(/^\d+/gm)).toEqual(['008']);
  await page.getByRole('searchbox').clear();

  await button(page, 'Select').click();
  await button(page, 'Load').click();
  await field(page, 'Spreadsheet').setInputFiles(csv('Code\n010'));
  await button(dialog, 'Import').click();
  await expect(page.getByText('Imported: 1 created')).toBeVisible();
  await button(page, 'Close').click();

  await button(page, 'Select').click();
  await button(page, 'Select all 3').click();
  await button(page, 'Archive').click();
  const archive = await saved(button(page, 'Download the spreadsheet'));
  expect(archive.match(/^\d+/gm)).toEqual(['007', '008', '010']);
});
