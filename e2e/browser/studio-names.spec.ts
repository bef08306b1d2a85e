import { expect, type Page } from '@playwright/test';
import { test } from './testing/fixtures';
import { draftState } from './testing/rules';
import { button, field, follow, link } from './testing/screens';
import { enterStudio, EVE, open } from './testing/studio';

// The preview has a field called Name too.
const nameOn = (page: Page) => field(page, 'Name').last();

async function addField(page: Page, label: string) {
  await button(page, 'Add field').first().click();
  await button(page, 'Text').click();
  await relabel(page, label);
}

async function relabel(page: Page, label: string) {
  await field(page, 'Label').fill(label);
  await page.keyboard.press('Enter');
}

test('G6: a new field does not get the name, and so the values, of a removed one', async ({
  server,
  desk,
}) => {
  await server.setUp();
  const app = await server.api('GET', '/app');
  const withCode = structuredClone(app);
  withCode.types[1].fields.push({ name: 'gateCode', type: 'text' });
  for (const file of [withCode, app]) await server.api('PUT', '/app', file);

  const page = await enterStudio(await desk('admin'));
  await open(page, 'Site', 'Fields');
  await addField(page, 'Gate code');
  await expect(nameOn(page)).toHaveValue('gateCode2');
});

test('a field keeps the name that a colleague has published meanwhile', async ({
  server,
  tablet,
  desk,
}) => {
  await server.setUp();
  await server.api('POST', '/users', EVE);
  const eve = await enterStudio(await tablet.signIn('eve'));
  await open(eve, 'Site', 'Fields');
  await addField(eve, 'Gate code');
  const page = await enterStudio(await desk('admin'));
  await follow(link(page, 'Publish'));
  await expect(page.getByRole('list', { name: 'Changes' })).toContainText('Gate code');
  await expect(nameOn(eve)).toHaveValue('gateCode');

  tablet.network.set('down');
  await expect(eve.getByText('You are offline.')).toBeVisible();
  await button(page, 'Publish version 2').click();
  await expect(page.getByText('The draft is the same as version 2.')).toBeVisible();
  await relabel(eve, 'Gate PIN');
  await expect(nameOn(eve)).toHaveValue('gatePin');

  tablet.network.set('up');
  await expect(nameOn(eve)).toHaveValue('gateCode');
  await expect(field(eve, 'Label')).toHaveValue('Gate PIN');
  await expect(draftState(eve)).toHaveText('Saved');
  await expect(button(eve, 'Undo')).toBeDisabled();
});
