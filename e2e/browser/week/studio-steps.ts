import { expect, type Page } from '@playwright/test';
import { label, pane, shape } from '../testing/canvas';
import { addRule, editor, sidebar } from '../testing/rules';
import { button, field, follow, link, option } from '../testing/screens';
import { addField, enter, openTab } from '../testing/tutorial';

// How an admin builds the app of claims.json, without reading that file.

export async function nameApp(page: Page) {
  await follow(link(sidebar(page), 'App settings'));
  await field(page, 'App name').fill('Vehicle damage claims');
  for (const group of ['Assessors', 'Checkers', 'Managers']) {
    await enter(page, 'New user group', group);
  }
  await follow(link(sidebar(page), 'Overview'));
}

export async function addFields(page: Page) {
  await addField(page, 'Text', 'Claim number');
  await option(page, 'Required', 'Yes').check();
  await field(page, 'Unique').check();
  await addField(page, 'Text', 'Number plate');
  await addField(page, 'Date', 'Date of loss');
  await addField(page, 'User', 'Assessor');
  await field(page, 'Picked from').selectOption('Assessors');
  await addField(page, 'Long text', 'Description');

  await addField(page, 'Lines', 'Damage');
  await addField(page, 'Text', 'Part', 'Add column');
  await addField(page, 'Decimal number', 'Cost', 'Add column');
  await field(page, 'Unit').fill('€');
  await addField(page, 'Decimal number', 'Total');
  await field(page, 'Unit').fill('€');
  const sum = 'SUM(L["damage"][*].F["cost"])';
  await expect(pane(page, 'Field')).toContainText(`For a total, write ${sum}`);
  await editor(page, 'Formula').fill(sum);

  await addField(page, 'Photo', 'Photos');
  await expect(field(page, 'Name')).toHaveValue('photos');
  await expect(field(page, 'Unique')).toBeHidden();
  await addField(page, 'Signature', "Driver's signature");
  await expect(field(page, 'Name')).toHaveValue('driversSignature');
  await enter(page, 'Name', 'signature');
  await editor(page, 'Maximum number of signatures').fill('1');
  await addField(page, 'User', 'Checked by');
}

export async function chooseSettings(page: Page) {
  await openTab(page, 'Settings');
  const ticks = {
    Title: ['Claim number', 'Number plate'],
    'List columns': ['Assessor', 'Date of loss', 'Total'],
    'Who may create': ['Managers'],
  };
  for (const [setting, names] of Object.entries(ticks)) {
    for (const name of names) await field(field(page, setting), name).check();
  }
}

export async function addStatuses(page: Page) {
  await openTab(page, 'Workflow');
  const colours = { Open: 'Grey', Assessed: 'Blue', Checked: 'Purple', Approved: 'Green' };
  for (const [status, colour] of Object.entries(colours)) {
    await button(page, 'Add status').click();
    await label(page, status);
    await page.getByRole('radio', { name: colour }).check();
  }
}

async function addViewers(page: Page, group: string, member: string) {
  await enter(page, 'New access group', group);
  await expect(page.getByRole('heading', { name: group, exact: true })).toBeVisible();
  await page.getByRole('checkbox', { name: member }).check();
  await field(page, 'Set everything').selectOption('View');
}

export async function grantRights(page: Page) {
  await openTab(page, 'Statuses & Permissions');
  await addViewers(page, 'Assessor', 'The user in Assessor');
  for (const name of ['Description', 'Damage', 'Photos', "Driver's signature"]) {
    await button(page, `${name} in Open: View`).click();
  }
  await addViewers(page, 'Checker', 'Checkers');
  await addViewers(page, 'Manager', 'Managers');
  await field(page, 'Set all in Open').selectOption('Edit');
  await button(page, 'Checked by in Open: Edit').click();
  await button(page, 'Checked by in Open: Hidden').click();

  await button(page, 'View as a user').click();
  await expect(field(page, 'What they may do')).toContainText('Manager');
}

async function addAction(page: Page, name: string, from: string, to: string, group: string) {
  await button(page, 'Add user action').click();
  await label(page, name);
  await page.getByRole('combobox', { name: 'Starts from' }).selectOption(from);
  await field(field(page, `Who may, in ${from}`), group).check();
  await field(page, 'Leads to').selectOption(to);
}

async function demand(page: Page, condition: string, message: string) {
  await editor(page, 'Condition').fill(condition);
  await editor(page, 'Message when it is not met').fill(message);
}

export async function addActions(page: Page) {
  await openTab(page, 'Workflow');
  await addAction(page, 'Assess', 'Open', 'Assessed', 'Assessor');
  await field(page, 'Wait for files').check();
  await demand(
    page,
    'COUNT(F["photos"]) > 0 AND COUNT(F["signature"]) > 0',
    'Take a photo and have the driver sign first.',
  );
  await addAction(page, 'Check', 'Assessed', 'Checked', 'Checker');
  await addAction(page, 'Approve', 'Checked', 'Approved', 'Manager');
  await demand(
    page,
    'F["checkedBy"] <> USER["name"]',
    'You checked this claim, so someone else must approve it.',
  );
  await button(page, 'Tidy up').click();
}

export async function recordChecker(page: Page) {
  await shape(page, 'User action Check').press('Enter');
  await expect(field(page, 'Label')).toHaveValue('Check');
  await button(page, 'Edit rules').click();
  await addRule(page, 'Set Field Value');
  await field(page, 'Field').selectOption('Checked by');
  await editor(page, 'Value').fill('USER["name"]');
}
