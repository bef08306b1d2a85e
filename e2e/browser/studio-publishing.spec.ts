import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { check } from './testing/accessibility';
import { shape } from './testing/canvas';
import { test } from './testing/fixtures';
import { button, field, follow, heading, link, openInspection } from './testing/screens';
import { PASSWORD, Server } from './testing/server';
import { enterStudio, EVE, open } from './testing/studio';

const change = (page: Page, title: string) =>
  page.getByRole('list', { name: 'Changes' }).getByRole('listitem').filter({ hasText: title });

async function deleteStatus(page: Page, label: string) {
  await open(page, 'Inspection', 'Statuses & Permissions');
  await button(page, label).click();
  await button(page, 'Delete status').click();
}

async function publish(page: Page, version: number) {
  await button(page, `Publish version ${version}`).click();
  await expect(page.getByText(`The draft is the same as version ${version}.`)).toBeVisible();
}

test('G11: a removed status shows its count and needs a replacement, which a late move follows', async ({
  jobs,
  server,
  tablet,
  desk,
}) => {
  const { site } = (await server.api('GET', jobs.Quarry)).fields;
  for (let count = 0; count < 20; count += 1) {
    const { id } = await server.api('POST', '/documents/inspection', { fields: { site } });
    await server.api('POST', `/documents/inspection/${id}/actions/start`, {});
  }
  const ines = await tablet.signIn('ines');
  await tablet.disconnect(ines);
  await openInspection(ines, 'Harbour');
  await button(ines, 'Start').click();
  await expect(heading(ines)).toContainText('In progress');

  const page = await enterStudio(await desk('admin'));
  await deleteStatus(page, 'In progress');
  await follow(link(page, 'Workflow'));
  await expect(button(page, 'No problems')).toBeVisible();
  await shape(page, 'User action Start').click();
  await field(page, 'Leads to').selectOption('Returned');
  await follow(link(page, 'Publish'));
  await expect(change(page, 'Status In progress')).toContainText('20 documents');
  await expect(button(page, 'Publish version 2')).toBeDisabled();
  await page.getByLabel('In progress holds 20 documents').selectOption('Returned');
  await check(page, 'publish');
  await publish(page, 2);

  await tablet.reconnect(ines);
  await expect(heading(ines)).toContainText('Returned');
  expect((await server.api('GET', '/app/usage/inspection')).statuses).toEqual({
    planned: 1,
    returned: 21,
  });
});

test('a connection to a status that a colleague deleted survives, and blocks publishing', async ({
  server,
  tablet,
  desk,
}) => {
  await server.setUp();
  await server.api('POST', '/users', EVE);
  const eve = await enterStudio(await tablet.signIn('eve'));
  tablet.network.set('down');
  await eve.reload();
  await expect(eve.getByText('You are offline.')).toBeVisible();
  await open(eve, 'Inspection');
  await shape(eve, 'User action Start').click();
  await field(eve, 'Leads to').selectOption('Approved');

  const page = await enterStudio(await desk('admin'));
  await deleteStatus(page, 'Approved');
  tablet.network.set('up');
  await follow(link(eve, 'Publish'));
  await expect(change(eve, 'Status Approved')).toContainText(/Removed.*admin/is);
  await expect(change(eve, 'Action Start')).toContainText(/Leads to: Approved.*Eve Laurent/s);
  await expect(eve.getByRole('button', { name: 'Action Start › Leads to' })).toContainText(
    'There is no status named "approved"',
  );
  await expect(button(eve, 'Publish version 2')).toBeDisabled();

  // The deletion is the later change, but only the connection is Eve's to undo.
  await eve.keyboard.press('Control+z');
  await follow(link(page, 'Publish'));
  await expect(change(page, 'Action Start')).toHaveCount(0);
  await expect(change(page, 'Status Approved')).toHaveCount(1);
  await expect(button(eve, 'Undo')).toBeDisabled();
});

test('an admin edits a form and its permissions, then compares, rolls back and imports', async ({
  server,
  desk,
}) => {
  await server.setUp();
  const page = await enterStudio(await desk('admin'));
  await open(page, 'Inspection', 'Fields');
  await button(page, 'Checklist').click();
  await button(page, 'Add field').click();
  await button(page, 'Choice').click();
  await field(page, 'Label').fill('Storm drains');
  for (const option of ['Clear', 'Blocked']) {
    await field(page, 'New option').fill(option);
    await page.keyboard.press('Enter');
  }
  await expect(field(page, 'Name')).toHaveValue('stormDrains');
  await button(page, 'Done').click();
  await button(page, 'Move Storm drains').press('ArrowUp');
  await button(page, 'Move Lighting').dragTo(button(page, 'Move Instructions'), {
    targetPosition: { x: 10, y: 5 },
  });
  await field(page, 'Preview').getByRole('radio', { name: 'Blocked' }).check();
  await check(page, 'fields');

  await follow(link(page, 'Statuses & Permissions'));
  await button(page, 'Storm drains in In progress: View').click();
  await check(page, 'permissions');
  await button(page, 'View as a user').click();
  await page.getByLabel('They created the sample').check();
  await expect(field(page, 'Storm drains')).toHaveText('Clear');
  await field(page, 'Status').selectOption('In progress');
  await expect(field(page, 'Storm drains').getByRole('radio')).toHaveCount(2);
  await expect(field(page, 'Price')).toHaveCount(0);
  await follow(link(page, 'Publish'));
  await publish(page, 2);
  const [assignment, checklist] = (await server.api('GET', '/app')).types[0].sections;
  expect(assignment.fields.slice(-2)).toEqual(['lighting', 'instructions']);
  expect(checklist.fields.at(-2)).toBe('stormDrains');

  await open(page, 'Versions');
  await expect(change(page, 'Access group Inspector')).toContainText('may edit Storm drains');
  await check(page, 'versions');
  const download = page.waitForEvent('download');
  await button(page, 'Export the draft').click();
  const buffer = await readFile(await (await download).path());
  await button(page, 'Roll back to version 1').click();
  await expect(change(page, 'Field Storm drains')).toContainText('Removed');
  await publish(page, 3);

  await open(page, 'Versions');
  await button(page, 'Import a file').click();
  const file = { name: 'app.json', mimeType: 'application/json' };
  await field(page, 'App file').setInputFiles({ ...file, buffer: buffer.subarray(0, 99) });
  await check(page, 'import');
  await button(page, 'Import').click();
  await expect(page.getByRole('alert')).toContainText('app.json is not JSON');
  await field(page, 'App file').setInputFiles({ ...file, buffer });
  await button(page, 'Import').click();
  await publish(page, 4);
  expect(await server.api('GET', '/app')).toEqual(await server.api('GET', '/app/versions/2'));
});

test('a draft on a device is set aside, not merged, when the server’s data is replaced', async ({
  folder,
  server,
  tablet,
}) => {
  await server.setUp();
  const page = await enterStudio(await tablet.signIn('admin'));
  await open(page, 'App settings');
  await field(page, 'App name').fill('Unpublished');

  const other = await Server.start(join(folder, 'other'));
  try {
    await other.setUp();
    Object.assign(tablet.network, { serverPort: Number(other.setupLink.port) }).set('up');
    await field(page, 'Password').fill(PASSWORD);
    await button(page, 'Sign in').click();
    await expect(field(page, 'App name')).toHaveValue('Site inspections');
    const download = page.waitForEvent('download');
    await button(page, 'Export them').click();
    expect(await readFile(await (await download).path(), 'utf8')).toContain('"Unpublished"');
    await follow(link(page, 'Publish'));
    await expect(page.getByText('The draft is the same as version 1.')).toBeVisible();
  } finally {
    await other.stop();
  }
});
