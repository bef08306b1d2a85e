import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { jpeg, textOf } from '../../server/reports/testing/files';
import { check } from './testing/accessibility';
import { test } from './testing/fixtures';
import { jpeg as photo } from './testing/pictures';
import {
  addDefect,
  button,
  field,
  follow,
  goTo,
  link,
  openInspection,
  signIn,
} from './testing/screens';
import { publish } from './testing/tutorial';

async function downloadBy(page: Page, label: string) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, label).click(),
  ]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

test('G6: with no connection, Render PDF prints unsent work and no hidden column', async ({
  jobs,
  server,
  tablet,
}) => {
  await server.api('PATCH', jobs.Harbour, {
    fields: { defects: [{ description: 'Rust', price: 987 }] },
  });
  const page = await tablet.signIn('ines');
  await openInspection(page, 'Harbour');
  await tablet.disconnect(page);
  await page.reload();
  await button(page, 'Start').click();
  await addDefect(page, 'Pęknięta płyta, 3 m²');
  await field(page, 'Photos').setInputFiles(await photo(page, 'yard.jpg', { bands: ['teal'] }));
  await button(page, 'yard.jpg').waitFor();

  const { name, bytes } = await downloadBy(page, 'Make PDF');
  expect(name).toBe('INS-1001 Harbour.pdf');
  const text = await textOf(bytes);
  expect(text).toMatch(/Ines Duarte.*Rust.*Pęknięta płyta, 3 m²/);
  expect(text).not.toMatch(/Price|987/);

  await button(page, 'Report').click();
  await button(page, 'Word').waitFor();
  await check(page, 'reports');
  await page.keyboard.press('Escape');
  for (const [label, start] of Object.entries({ Word: 'PK', Excel: 'PK', 'Web page': '<!' })) {
    await button(page, 'Report').click();
    const content = (await downloadBy(page, label)).bytes.toString('latin1');
    expect(content.slice(0, 2)).toBe(start);
    expect(content).toMatch(/\/media\/[\w-]+\.jpe?g|data:image\/jpeg;base64,\/9j\//);
  }
});

test('the preview follows the blocks, and a logo reaches a tablet before it goes offline', async ({
  desk,
  jobs,
  tablet,
}) => {
  const page = await desk('admin');
  await page.goto(jobs.Harbour);
  await goTo(page, 'Studio');
  // The field app's own link to inspections stays until the studio has loaded.
  await expect(page.getByRole('heading', { name: 'Overview' })).toBeVisible();
  await follow(link(page, 'Inspection').first());
  await follow(link(page, 'Reports'));
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(preview.getByRole('heading', { name: 'Checklist' })).toBeVisible();

  await button(page, 'Add block').click();
  await button(page.getByRole('dialog'), 'Text').click();
  await page.getByRole('textbox', { name: 'Text' }).fill('Done by {{FULLNAME(F["inspector"])}}');
  await expect(preview).toContainText('Done by Ines Duarte');

  await button(page, 'Style').click();
  const logo = { name: 'logo.jpg', mimeType: 'image/jpeg', buffer: jpeg(9) };
  await field(page, 'Choose logo').setInputFiles(logo);
  await expect(preview.locator('header img')).toHaveJSProperty('naturalWidth', 64);
  await publish(page);

  const inspector = await tablet.open('/');
  const fetched = inspector.waitForResponse(/\/api\/files\/\w+$/);
  await signIn(inspector, 'ines');
  await inspector.evaluate(() => navigator.serviceWorker.ready);
  await (await fetched).finished();
  await tablet.disconnect(inspector);
  await openInspection(inspector, 'Harbour');
  await button(inspector, 'Report').click();
  const { bytes } = await downloadBy(inspector, 'PDF');
  expect(bytes.includes(logo.buffer)).toBe(true);
  expect(await textOf(bytes)).toContain('Done by Ines Duarte');
});
