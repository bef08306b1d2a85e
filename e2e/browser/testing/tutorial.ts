import { expect, type Page } from '@playwright/test';
import { draw, drop, label, pane, permissions, shape } from './canvas';
import { button, field, follow, link, option } from './screens';

// The steps of docs/tutorial.md.

export async function openTab(page: Page, name: string) {
  await follow(link(page.getByRole('navigation', { name: 'Parts of the type' }), name));
}

export async function enter(page: Page, name: string, text: string) {
  await field(page, name).fill(text);
  await page.keyboard.press('Enter');
}

export async function addType(page: Page, name = 'Repair') {
  await button(page, 'Add your first type').click();
  await enter(page, 'One is called', name);
}

export async function addField(page: Page, kind: string, text: string, opener = 'Add field') {
  await button(page, opener).click();
  await button(page.getByRole('dialog'), kind).click();
  await label(page, text);
}

export async function addFields(page: Page) {
  await addField(page, 'Text', 'Problem');
  await option(page, 'Required', 'Yes').check();
  await addField(page, 'Date', 'Fixed on');
  await button(page, 'Done').click();
}

export async function addStatuses(page: Page) {
  await openTab(page, 'Workflow');
  await drop(page, 'status', 'Open', [300, 80]);
  await drop(page, 'status', 'Fixed', [300, 400]);
}

export async function addAction(page: Page) {
  await draw(shape(page, 'Status Open'), shape(page, 'Status Fixed'));
  await label(page, 'Fix');
}

export async function addCrew(page: Page) {
  await openTab(page, 'Statuses & Permissions');
  await enter(page, 'New access group', 'Crew');
  await enter(page, 'New user group', 'Technicians');
  await field(page, 'Set everything').selectOption('View');
  await field(page, 'Set Problem in every status').selectOption('Edit');
  await openTab(page, 'Settings');
  await field(page, 'Who may create').getByLabel('Technicians').check();
}

export async function allowCrew(page: Page) {
  await openTab(page, 'Workflow');
  await permissions(page, 'Open to Fix').click();
  await pane(page, 'Connection').getByLabel('Crew').check();
}

export async function addRule(page: Page) {
  await shape(page, 'User action Fix').click();
  await button(page, 'Edit rules').click();
  await enter(page, 'Search rules', 'set field');
  await field(page, 'Field').selectOption('Fixed on');
  await page.getByRole('textbox', { name: 'Value' }).fill('TODAY()');
}

export async function runTest(page: Page) {
  await button(page, 'Test').click();
  await field(page, 'Problem').fill('Leaking tap');
  await button(page, 'Run test').click();
  await expect(pane(page, 'Result')).toContainText('It would succeed');
}

export async function publish(page: Page) {
  await follow(link(page, 'Publish'));
  await page.getByRole('button', { name: 'Publish version' }).click();
  await expect(page.getByText('Nothing to publish')).toBeVisible();
}
