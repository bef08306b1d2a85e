import { expect } from '@playwright/test';
import { test } from './testing/fixtures';
import {
  button,
  connection,
  field,
  follow,
  goTo,
  heading,
  link,
  openInspection,
  option,
  save,
  signIn,
} from './testing/screens';

test('two tabs share a sign-in, a draft and a connection that outlives the first', async ({
  jobs,
  server,
  tablet,
}) => {
  const first = await tablet.signIn('ines');
  await openInspection(first, 'Harbour');
  const second = await tablet.open(jobs.Harbour);
  await expect(connection(second)).toHaveText('Online');

  await field(first, 'Notes').fill('From the first tab');
  await option(second, 'Lighting', 'Fail').check();
  await expect(field(second, 'Notes')).toHaveValue('From the first tab');
  await expect(option(first, 'Lighting', 'Fail')).toBeChecked();
  await save(second);
  await expect(heading(first)).toContainText('Received');

  await first.close();
  await button(second, 'Start').click();
  await expect(heading(second)).toContainText(/In progress\s*Received/);
  const { fields } = await server.api('GET', jobs.Harbour);
  expect(fields).toMatchObject({ notes: 'From the first tab', lighting: 'Fail' });
});

test('G1: signing out warns of unsent work, and keeps it from the next user', async ({
  jobs,
  tablet,
}) => {
  const page = await tablet.signIn('ines');
  await openInspection(page, 'Harbour');
  await field(page, 'Notes').fill('Not sent yet');
  await goTo(page, 'Account');
  await button(page, 'Sign out').click();
  await button(page.getByRole('dialog', { name: 'unsent work' }), 'Sign out anyway').click();

  await signIn(page, 'olga');
  await openInspection(page, 'Harbour');
  await expect(field(page, 'Notes')).toHaveValue('');
  await goTo(page, 'Account');
  await button(page, 'Sign out').click();

  await signIn(page, 'ines');
  await page.goto(jobs.Harbour);
  await expect(field(page, 'Notes')).toHaveValue('Not sent yet');
});

test('what a device does not keep is searched, opened and edited online', async ({
  jobs,
  server,
  desk,
}) => {
  const app = await server.api('GET', '/app');
  app.types[1].offline = { filter: 'name = "Quarry"' };
  await server.api('PUT', '/app', app);

  const page = await desk('olga');
  await goTo(page, 'Sites');
  await expect(page.getByRole('listitem')).toHaveText([/Quarry/]);
  await page.getByRole('searchbox').fill('harb');
  await button(page, 'Search the server').click();
  await follow(link(page, 'Harbour'));
  await field(page, 'City').fill('Saltby');
  await save(page);
  await expect(heading(page)).toContainText('Received');
  await expect(field(page, 'City')).toHaveValue('Saltby');

  await page.goto(jobs.Harbour);
  await expect(field(page, 'Site')).toHaveValue('Harbour');
});
