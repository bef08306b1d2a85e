import { expect, type Locator, type Page } from '@playwright/test';
import { check } from './testing/accessibility';
import { swipe } from './testing/canvas';
import { test } from './testing/fixtures';
import {
  addRule,
  centreOf,
  choose,
  drag,
  editor,
  library,
  openStudio,
  rules,
  sidebar,
  tree,
} from './testing/rules';
import { button, field, follow, link } from './testing/screens';
import { openTab } from './testing/tutorial';

const branch = (page: Page, name: string) => tree(page).getByRole('list', { name });

async function addTrigger(page: Page) {
  await follow(link(sidebar(page), 'Inspection'));
  await openTab(page, 'Triggers');
  await button(page, 'Add trigger').click();
  await page.locator('summary').click();
}

async function addPage(page: Page, kind: string) {
  await button(page, `New ${kind}`).click();
  await field(page, 'Label').waitFor();
}

async function dragByFinger(page: Page, from: Locator, to: Locator) {
  const [start, end] = [await centreOf(from.locator('[data-grip]')), await centreOf(to)];
  await swipe(page, [start, { ...start, x: start.x + 30 }, end]);
}

test.beforeEach(({ jobs }) => expect(Object.keys(jobs)).toHaveLength(2));

test('a nested tree is built by mouse, finger and keyboard', async ({ desk }) => {
  const page = await openStudio(await desk('admin'));
  await addTrigger(page);
  await expect(button(library(page), 'Veto')).toBeHidden();
  await field(page, 'Category').selectOption('Logic');
  await expect(button(library(page), 'Query')).toBeHidden();
  await drag(page, button(library(page), 'If'), button(page, 'Add rule'));
  await expect(rules(tree(page))).toContainText('Condition: This is needed');

  await editor(page, 'Condition').pressSequentially('unsa');
  await page.getByRole('option', { name: /^Unsafe to use/ }).click();
  await page.keyboard.type(' OR F["totl"] > 1');
  await expect(page.getByRole('alert')).toContainText('has no field "totl"');
  await check(page, 'expression');
  await editor(page, 'Condition').fill('F["number"] = 1001');
  for (const [sample, value] of Object.entries({
    'INS-1002 · Quarry': 'No',
    'INS-1001 · Harbour': 'Yes',
  })) {
    await page.getByTitle('Choose another sample').click();
    await button(page, sample).click();
    await expect(page.locator('samp')).toHaveText(value);
  }
  await editor(page, 'Condition').press('Tab');
  await expect(button(page, 'Insert a field or function').first()).toBeFocused();
  await button(page, 'Done').click();

  await button(branch(page, 'Then'), 'Add rule').press('Enter');
  await field(page, 'Category').selectOption('');
  await addRule(page, 'Post Comment');
  await button(page, 'Insert a field or function').first().click();
  await page.keyboard.type('site city\n');
  await expect(editor(page, 'Message')).toHaveText('{{REF["site"].F["city"]}}');
  await button(page, 'Done').click();

  await expect(rules(branch(page, 'Then'))).toBeFocused();
  await page.keyboard.press('Alt+ArrowDown');
  await expect(rules(branch(page, 'Otherwise'))).toBeFocused();
  await dragByFinger(
    page,
    rules(branch(page, 'Otherwise')),
    button(branch(page, 'Then'), 'Add rule'),
  );
  await expect(rules(branch(page, 'Then'))).toHaveText('Comment {{Site › City}}');
  await expect(rules(branch(page, 'Otherwise'))).toHaveCount(0);
  await check(page, 'tree');
});

test('the builders count matching documents and show the next runs', async ({ desk }) => {
  const page = await openStudio(await desk('admin'));
  await addPage(page, 'process');
  await field(page, 'Schedule').selectOption('At an interval');
  await field(page, 'Every').fill('1.5');
  await expect(page.getByText('Expected a whole number')).toBeVisible();
  await field(page, 'Schedule').selectOption('Weekly');
  await field(page, 'At').fill('06:30');
  const runs = page.getByRole('list', { name: 'Next runs' }).getByRole('listitem');
  await expect(runs).toHaveText(Array(4).fill(/^Monday.* 6:30\sAM$/));

  await addRule(page, 'Query');
  await field(page, 'Type').selectOption('Inspection');
  await button(page, 'Add condition').click();
  await expect(page.getByText('2 documents match', { exact: true })).toBeVisible();
  await button(page, 'Add condition').click();
  const second = page.getByRole('group', { name: 'Condition 2' });
  await field(second, 'Field').selectOption('Number');
  await field(second, 'Operator').selectOption('is more than');
  await field(second, 'Value').fill('1001');
  await expect(page.getByText('1 document matches', { exact: true })).toBeVisible();
  await check(page, 'filter');

  await button(page, 'Edit as text').click();
  await expect(editor(page, 'As text')).toHaveText('status = "planned" AND number > 1001');
  await page.context().setOffline(true);
  await editor(page, 'As text').fill('NOT (number = 1001)');
  await expect(page.getByText('1 document matches on this device')).toBeVisible();
  await expect(button(page, 'Edit as rows')).toBeHidden();
});

test('a problem in a filter, a sort or a script leads to its control', async ({ desk }) => {
  const page = await openStudio(await desk('admin'));
  const query = { rule: 'query', type: 'job', filter: 'gone = 1', sort: 'gone', as: 'jobs' };
  const app = {
    format: 1,
    types: [{ name: 'job' }],
    processes: [{ name: 'tally', rules: [query] }],
    scripts: [{ name: 'tidy' }],
  };
  await follow(link(sidebar(page), 'Versions'));
  await button(page, 'Import a file').click();
  const buffer = Buffer.from(JSON.stringify(app));
  await field(page, 'App file').setInputFiles({
    name: 'app.json',
    mimeType: 'application/json',
    buffer,
  });
  await button(page, 'Import').click();
  await button(page, 'Import anyway').click();
  await expect(page.getByRole('dialog')).toBeHidden();

  for (const [place, control] of Object.entries({
    'Script Tidy › Code': editor(page, 'Code'),
    'Query › Filter': editor(page, 'As text'),
    'Query › Sort': field(page, 'First by'),
  })) {
    await follow(link(page, 'Publish'));
    await page.getByRole('button', { name: place }).click();
    await expect(control).toBeFocused();
  }

  // Opening the script gave it an empty text. Undoing that puts its problem back on top.
  await follow(link(page, 'Publish'));
  const sort = page.getByRole('button', { name: 'Query › Sort' });
  await sort.press('ControlOrMeta+z');
  await expect(page.getByRole('button', { name: 'Script Tidy › Code' })).toBeVisible();
  await expect(sort).toBeFocused();
});

test('a process is tested with a parameter and a mock answer, which outlast a mended rule', async ({
  desk,
}) => {
  const page = await openStudio(await desk('admin'));
  const dialog = page.getByRole('dialog');
  const result = page.getByRole('region', { name: 'Result' });
  await addPage(page, 'process');
  await field(page, 'New parameter').fill('code');
  await page.keyboard.press('Enter');
  await addRule(page, 'REST Call');
  await button(page, 'Test').click();
  await field(dialog, 'code').fill('007');
  await button(dialog, 'Show the first').click();
  await expect(editor(page, 'Address')).toBeFocused();
  await editor(page, 'Address').fill('https://sites.example/{{V["code"]}}');

  await button(page, 'Test').click();
  await button(dialog, 'Run test').click();
  await expect(result).toContainText('https://sites.example/007');
  await button(dialog, 'Make up an answer').click();
  await field(dialog, 'Status code').fill('404');
  await button(dialog, 'Run test').click();
  await expect(result).toContainText('It would fail');
  await button(dialog, 'Show it on the tree').click();
  await expect(rules(tree(page))).toContainText('Failed');
  await editor(page, 'Address').fill('https://sites.example/');
  await expect(rules(tree(page))).not.toContainText('Failed');
});

test('a trigger is given a condition, and is tested while it is switched off', async ({ desk }) => {
  const page = await openStudio(await desk('admin'));
  const summary = page.locator('summary').first();
  await addTrigger(page);
  await addRule(page, 'Emit Event');
  await field(page, 'Event type').fill('audited');
  await button(page, 'Done').click();
  await summary.click();
  await editor(page, 'Condition').fill('CRUD = "update"');
  await expect(summary).toContainText('if its condition is met');
  await field(page, 'Active').uncheck();
  await expect(summary).toContainText('Inactive');
  await check(page, 'trigger');
  await button(page, 'Test').click();
  await field(page, 'What happens').selectOption('create');
  await button(page, 'Run test').click();
  await expect(page.getByRole('region', { name: 'Result' })).toContainText(
    'Its condition is not met',
  );
});

test('a named rule is shared, outlives a use, and takes its uses with it', async ({ desk }) => {
  const page = await openStudio(await desk('admin'));
  await addTrigger(page);
  await addRule(page, 'Emit Event');
  await field(page, 'Event type').fill('audited');
  await button(page, 'Test').click();
  await field(page, 'What happens').selectOption('create');
  await button(page, 'Run test').click();
  await button(page, 'Show it on the tree').click();
  await expect(rules(tree(page))).toContainText('Ran');
  await choose(page, 'Emit', 'Make a named rule');
  await field(page.getByRole('dialog'), 'Label').fill('Tell audit');
  await button(page, 'Add to the library').click();
  await expect(rules(tree(page))).toHaveText([/Tell audit\s+Named/, /audited/]);
  await choose(page, 'Tell audit', 'Copy');

  await addPage(page, 'process');
  await page.locator('summary').click();
  await button(page, 'Paste here').click();
  await rules(branch(page, 'Shared with every use')).click();
  await field(page, 'Event type').fill('checked');
  await choose(page, 'Tell audit', 'Clone');
  await choose(page, 'Tell audit', 'Disable');
  await expect(rules(tree(page)).first()).toContainText('Disabled');
  await button(page, 'Done').click();
  await choose(page, 'Tell audit', 'Delete');
  await expect(button(library(page), 'Tell audit')).toContainText('2 uses');

  await follow(link(sidebar(page), 'Inspection'));
  await openTab(page, 'Triggers');
  await page.getByRole('button', { name: 'New trigger' }).click();
  await expect(rules(tree(page))).toHaveText([/Tell audit/, /checked/]);
  await button(library(page), 'Delete Tell audit').click();
  await expect(page.getByRole('dialog')).toContainText('Its 2 uses will be deleted');
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(rules(tree(page))).toHaveCount(0);
});

test('two admins type together, keep their carets and undo only their own', async ({ desk }) => {
  const [first, second] = [await openStudio(await desk('admin')), await desk('admin')];
  await addPage(first, 'script');
  await second.goto(first.url());
  await editor(first, 'Code').pressSequentially('docket.setV');
  await first.getByRole('option', { name: 'setVariable' }).click();
  await expect(editor(second, 'Code')).toContainText('docket.setVariable');
  await expect(second.locator('.cm-ySelectionInfo')).toBeVisible();

  await editor(second, 'Code').press('Control+Home');
  await second.keyboard.insertText('/* ours */ ');
  await expect(editor(first, 'Code')).toContainText('ours');
  await first.keyboard.insertText('("a", 1)');
  await expect(editor(second, 'Code')).toContainText('docket.setVariable("a", 1)');
  await second.keyboard.press('Control+z');
  await expect(editor(first, 'Code')).not.toContainText('ours');
  await expect(editor(first, 'Code')).toContainText('docket.setVariable("a", 1)');
  await check(first, 'script');

  await addPage(first, 'email template');
  await second.goto(first.url());
  await editor(first, 'Subject').fill('is due');
  await expect(editor(second, 'Subject')).toHaveText('is due');
  await editor(second, 'Subject').press('Home');
  await second.keyboard.insertText('It ');
  await expect(editor(first, 'Subject')).toHaveText('It is due');
  await first.keyboard.insertText(' today');
  await expect(editor(second, 'Subject')).toHaveText('It is due today');
});
