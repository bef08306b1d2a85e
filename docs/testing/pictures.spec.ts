// Takes the manual's pictures anew: `npm run docs:pictures`.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { test } from '../../e2e/browser/testing/fixtures';
import { test as withOrders } from '../../e2e/browser/testing/orders';
import * as screens from '../../e2e/browser/testing/screens';
import * as tutorial from '../../e2e/browser/testing/tutorial';

const { button, field, follow, link, option } = screens;

async function take(page: Page, name: string) {
  await page.mouse.move(0, 0);
  await page.screenshot({ path: `docs/images/${name}.png`, animations: 'disabled' });
}

test('an inspection on a tablet', async ({ jobs, tablet }) => {
  const page = await tablet.signIn('ines');
  await screens.openInspection(page, Object.keys(jobs)[0]);
  await tablet.disconnect(page);
  await screens.passChecklist(page);
  await option(page, 'Lighting', 'Fail').check();
  await screens.addDefect(page, 'Two lamps out on the quay');
  await field(page, 'Repair time').fill('1.5');
  await screens.save(page);
  await page
    .getByRole('heading', { name: 'Checklist' })
    .evaluate((heading) => heading.scrollIntoView());
  await take(page, 'inspection');
});

test('the tutorial', async ({ desk, server }) => {
  await server.setUp(null);
  const page = await desk('admin');
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto('/studio');
  await tutorial.addType(page);
  await tutorial.addFields(page);
  await expect(page.locator('input[type=date]')).toBeVisible();
  await take(page, 'tutorial-fields');
  await tutorial.addStatuses(page);
  await tutorial.addAction(page);
  await take(page, 'tutorial-workflow');
  await tutorial.addCrew(page);
  await tutorial.allowCrew(page);
  await tutorial.addRule(page);
  await take(page, 'tutorial-rule');
  await tutorial.runTest(page);
  await take(page, 'tutorial-test');
  await tutorial.openTab(page, 'Statuses & Permissions');
  await expect(field(page, 'Set everything')).toBeVisible();
  await take(page, 'tutorial-permissions');
});

test('a SQL trigger', async ({ desk, folder, server }) => {
  const erp = join(folder, 'erp.sqlite');
  execFileSync(process.execPath, ['examples/erp.js', erp]);
  await server.setUp(null);
  await server.api('PUT', '/secrets/erpPath', { value: erp });
  await server.api('PUT', '/app', JSON.parse(readFileSync('examples/erp.json', 'utf8')));
  const page = await desk('admin');
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto('/studio');
  await follow(link(page.getByRole('navigation', { name: 'Studio' }), 'Plan inspection'));
  await button(page, 'SQL triggers').click();
  await button(page, 'Edit').click();
  await expect(page.getByRole('combobox', { name: 'Table', exact: true })).toHaveValue('orders');
  await take(page, 'sql-trigger');
});

withOrders('a failed run', async ({ desk, orders, server }) => {
  void orders;
  const parameters = { buyer: 'olga', minimum: 500 };
  await server.api('POST', '/processes/chase/runs', { parameters });
  const page = await desk('admin');
  await page.goto('/admin?tab=queue&state=error');
  await follow(link(page, 'Chase open orders'));
  await expect(page.getByRole('group', { name: 'Trace' })).toBeVisible();
  await take(page, 'run');
});
