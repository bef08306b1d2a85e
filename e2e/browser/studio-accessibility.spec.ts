import { check } from './testing/accessibility';
import { test } from './testing/fixtures';
import { sidebar } from './testing/rules';
import { button, follow, goTo, link } from './testing/screens';
import { openTab } from './testing/tutorial';

test('the studio’s pages and dialogs are accessible', async ({ desk, jobs }) => {
  const page = await desk('admin');
  const dialog = page.getByRole('dialog');
  async function checkDialog(opener: string) {
    await button(page, opener).first().click();
    await dialog.waitFor();
    await check(page, opener);
    await page.keyboard.press('Escape');
  }
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto(jobs.Harbour);
  await goTo(page, 'Studio');
  await link(page.getByRole('main'), 'Repair job').nth(1).waitFor();
  await check(page, 'overview');
  await checkDialog('New type');

  await follow(link(sidebar(page), 'Inspection'));
  await follow(link(page, 'Fields'));
  await checkDialog('Add field');
  await follow(link(page, 'Reports'));
  await page.getByRole('region', { name: 'Preview' }).getByText('Checklist').waitFor();
  await check(page, 'report');
  await checkDialog('Add block');
  await button(page, 'Style').click();
  await page.getByText('Choose logo').waitFor();
  await check(page, 'report style');

  const pages: [name: string, open: () => Promise<void>, ready: string][] = [
    ['triggers', () => openTab(page, 'Triggers'), 'Order repairs'],
    ['type settings', () => openTab(page, 'Settings'), 'Plural'],
    ['app settings', () => follow(link(sidebar(page), 'App settings')), 'Time zone'],
    ['process', () => button(sidebar(page), 'New process').click(), 'Parameters'],
    ['named rule', () => button(sidebar(page), 'New named rule').click(), 'No tree yet'],
  ];
  for (const [name, open, ready] of pages) {
    await open();
    await page.getByText(ready).first().waitFor();
    await check(page, name);
  }
});
