import { expect, type Page } from '@playwright/test';
import { STAFF, test } from './testing/fixtures';
import {
  addDefect,
  button,
  connection,
  field,
  follow,
  goTo,
  heading,
  link,
  openInspection,
  option,
  passChecklist,
  pick,
  save,
} from './testing/screens';
import { PASSWORD } from './testing/server';

test('G1, G6, G8: an inspector works offline, and the server has the last word', async ({
  page: admin,
  server,
  tablet,
  desk,
}) => {
  await test.step('the admin sets up the sample app and adds the staff', async () => {
    await admin.goto(server.setupLink.href);
    await field(admin, 'Password').fill(PASSWORD);
    await admin.getByRole('radio', { name: 'Site inspections' }).check();
    await button(admin, 'Finish set-up').click();
    await goTo(admin, 'Admin');
    for (const { username, displayName, groups } of STAFF) {
      await button(admin, 'Add user').click();
      await field(admin, 'Username').fill(username);
      await field(admin, 'Full name').fill(displayName);
      await field(admin, 'Password').fill(PASSWORD);
      await admin.getByRole('checkbox', { name: groups[0] }).check();
      await button(admin, 'Save').click();
      await expect(admin.getByRole('button', { name: displayName })).toBeVisible();
    }
  });

  await test.step('they import sites and assign two inspections', async () => {
    await goTo(admin, 'Sites');
    await button(admin, 'Import').click();
    await field(admin, 'Spreadsheet').setInputFiles('e2e/browser/testing/sites.csv');
    await button(admin.getByRole('dialog'), 'Import').click();
    await expect(admin.getByText('3 created, 0 updated, 0 unchanged, 1 refused')).toBeVisible();
    await expect(admin.getByRole('row', { name: 'Latitude must be at most 90' })).toBeVisible();
    await button(admin, 'Close').click();
    await assign(admin, 'North Pier');
    await assign(admin, 'Old Quarry');
  });

  const office = await desk('olga');
  const reviewer = await desk('ravi');
  await tablet.disconnect(await tablet.signIn('ines'));
  const inspector = await tablet.restart('/documents/site');

  await test.step('offline after a restart, the inspector finds a site and submits', async () => {
    await inspector.getByRole('searchbox').fill('canon verde');
    await expect(inspector.getByRole('listitem')).toHaveText([/Cañon Verde, East/]);

    await openInspection(inspector, 'North Pier');
    await expect(button(inspector, 'Submit')).toBeDisabled();
    await expect(button(inspector, 'Submit')).toHaveAccessibleDescription(/whole checklist/);
    await passChecklist(inspector);
    await addDefect(inspector, 'Loose railing');
    await field(inspector, 'Repair time').fill('1,5');
    await expect(field(inspector, 'Price')).toHaveCount(0);
    await expect(field(inspector, 'Total')).toHaveCount(0);
    await field(inspector, 'Unsafe to use').check();
    await field(inspector, 'Measures taken').fill('Taped off');
    await button(inspector, 'Submit').click();
    await button(inspector.getByRole('dialog'), 'Yes').click();
    await expect(heading(inspector)).toContainText(/Submitted\s*On this device/);
    await expect(inspector.getByRole('log')).toContainText('handed in for review');

    await openInspection(inspector, 'Old Quarry');
    await passChecklist(inspector);
    await field(inspector, 'Notes').fill('The gate code has changed.');
    await button(inspector, 'Submit').click();
    await expect(connection(inspector)).toHaveText('Offline · 2 to send');
  });

  await test.step('meanwhile the office edits the first and reassigns the second', async () => {
    await openInspection(office, 'North Pier');
    await field(office, 'Instructions').fill('Ask for the harbour master.');
    await save(office);
    await openInspection(office, 'Old Quarry');
    await pick(office, 'Inspector', 'Ivan');
    await option(office, 'Lighting', 'Fail').check();
    await save(office);
    await expect(heading(office)).toContainText('Received');
    await expect(reviewer.getByText('Nothing is waiting for you')).toBeVisible();
  });

  await tablet.reconnect(inspector);

  await test.step("the first merges, and appears live on the reviewer's screen", async () => {
    await follow(link(reviewer, 'North Pier'));
    await expect(heading(reviewer)).toContainText('Submitted');
    await expect(field(reviewer, 'Instructions')).toHaveText('Ask for the harbour master.');
    await expect(field(reviewer, 'Description')).toHaveText('Loose railing');
    await expect(field(reviewer, 'Repair time')).toHaveText('1.5 h');
    await field(reviewer, 'Price').fill('120');
    await expect(field(reviewer, 'Total')).toHaveText('120.00 $');
    await button(reviewer, 'Approve').click();

    await openInspection(inspector, 'North Pier');
    await expect(heading(inspector)).toContainText(/Approved\s*Received/);
    await follow(link(inspector, 'History'));
    await expect(inspector.getByRole('heading', { name: 'Approve · Ravi Nair' })).toBeVisible();
    await expect(inspector.getByRole('main')).not.toContainText('120');
  });

  await test.step('the second is refused, explained, and loses nothing', async () => {
    await goTo(inspector, 'Inbox');
    const entry = inspector.getByRole('article', { name: 'Old Quarry' });
    await expect(entry).toContainText('given to someone else');
    await expect(entry).toContainText('The gate code has changed.');
    await goTo(inspector, 'Inspections');
    await inspector.getByRole('searchbox').clear();
    await expect(inspector.getByRole('listitem')).toHaveText([/North Pier/]);

    await goTo(office, 'Inbox');
    const theirs = office.getByRole('article', { name: 'Old Quarry' });
    const replaced = theirs.getByRole('table').filter({ hasText: 'In the document now' });
    await expect(replaced.getByRole('cell')).toHaveText(['Fail', 'Pass']);
    await button(theirs, 'Apply').click();
    await openInspection(office, 'Old Quarry');
    await expect(field(office, 'Notes')).toHaveValue('The gate code has changed.');
    await goTo(inspector, 'Inbox');
    await expect(inspector.getByText('Nothing of yours needs attention')).toBeVisible();
  });
});

async function assign(page: Page, site: string) {
  await goTo(page, 'Inspections');
  await follow(link(page, 'New inspection'));
  await pick(page, 'Site', site);
  await pick(page, 'Inspector', 'Ines');
  await field(page, 'Due date').fill('2027-04-03');
  await button(page, 'Save').click();
  await expect(heading(page)).toContainText(/INS-100\d.*Received/s);
}
