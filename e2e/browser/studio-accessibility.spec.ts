import { check } from './testing/accessibility';
import { test } from './testing/fixtures';
import { button, follow, goTo, link } from './testing/screens';

test('the studio’s pages and dialogs are accessible', async ({ desk, jobs }) => {
  const page = await desk('admin');
  const sidebar = page.getByRole('navigation', { name: 'Studio' });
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

  await follow(link(sidebar, 'Inspection'));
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
    [
      'triggers',
      () => page.getByRole('link', { name: 'Triggers', exact: true }).click(),
      'Order repairs',
    ],
    [
      'type settings',
      () => page.getByRole('link', { name: 'Settings', exact: true }).click(),
      'Plural',
    ],
    ['app settings', () => link(sidebar, 'App settings').click(), 'Time zone'],
    ['process', () => button(sidebar, 'New process').click(), 'Parameters'],
    ['named rule', () => button(sidebar, 'New named rule').click(), 'No tree yet'],
  ];
  for (const [name, open, ready] of pages) {
    await open();
    await page.getByText(ready).first().waitFor();
    await check(page, name);
  }
});
