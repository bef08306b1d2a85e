import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, type Page } from '@playwright/test';
import { check } from './testing/accessibility';
import { test as base } from './testing/fixtures';
import {
  addRule,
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
import { Server } from './testing/server';
import { enter } from './testing/tutorial';

const TOKEN = 'open sesame';
const PAGE_SIZE = 3;
const PARTS = ['Bolt', 'Nut', 'Washer', 'Hinge', 'Latch', 'Spring'].map((name, index) => ({
  code: `P-${index + 1}`,
  name,
  stock: name === 'Washer' ? 'plenty' : 10 + index,
}));
const APP = {
  format: 1,
  types: [
    {
      name: 'part',
      title: ['name'],
      fields: [
        { name: 'code', type: 'text' },
        { name: 'name', type: 'text' },
        { name: 'stock', type: 'integer' },
      ],
    },
  ],
};

interface Warehouse {
  url: string;
  parts: typeof PARTS;
  /** Each page after the first is answered once this has settled. */
  gate?: Promise<unknown>;
}

const test = base.extend<{ warehouse: Warehouse }>({
  server: async ({ folder }, use) => {
    const server = await Server.start(folder, undefined, ['--allow-hosts', '127.0.0.1']);
    await use(server);
    await server.stop();
  },

  // eslint-disable-next-line no-empty-pattern
  warehouse: async ({}, use) => {
    const warehouse: Warehouse = { url: '', parts: PARTS };
    const api = createServer(async ({ url = '', headers }, response) => {
      if (headers.authorization !== `Bearer ${TOKEN}`) return void response.writeHead(401).end();
      const page = Number(new URL(url, warehouse.url).searchParams.get('page'));
      if (page > 1) await warehouse.gate;
      const rows = warehouse.parts.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ rows }));
    });
    await once(api.listen(0, '127.0.0.1'), 'listening');
    warehouse.url = `http://127.0.0.1:${(api.address() as AddressInfo).port}/parts`;
    await use(warehouse);
    api.close().closeAllConnections();
  },
});

/** Exact, because a pipeline has the event onPublish. */
const publish = (page: Page) => page.getByRole('link', { name: 'Publish', exact: true });
const region = (page: Page, name: string) => page.getByRole('region', { name });
const events = (page: Page) => page.getByRole('navigation', { name: 'Events' });
const tab = (page: Page, name: string) =>
  link(page.getByRole('navigation', { name: 'Parts of the source' }), name);

async function crawl(page: Page, kind: string) {
  await button(page, 'Crawl now').click();
  await page.getByRole('radio', { name: kind }).check();
  await button(page, 'Start').click();
}

test.beforeEach(async ({ server }) => {
  await server.setUp(null);
  await server.api('PUT', '/app', APP);
});

test('a source and its pipeline are built, tested, published and crawled', async ({
  desk,
  warehouse,
}) => {
  test.slow();
  const page = await openStudio(await desk('admin'));
  const dialog = page.getByRole('dialog');
  await follow(link(sidebar(page), 'Sources'));
  await button(page, 'Add source').click();
  await enter(page, 'Label', 'Warehouse');
  await editor(page, 'Address').fill(warehouse.url);
  await field(page, 'Items').fill('rows');
  await field(page, 'Paging').selectOption('By page number');

  await follow(tab(page, 'Schedule'));
  await field(page, 'Schedule').selectOption('Weekly');
  await check(page, 'schedule');
  await follow(tab(page, 'Settings'));
  await check(page, 'settings');
  await follow(publish(page));
  await page.getByRole('button', { name: 'Source Warehouse › Key' }).click();
  await expect(field(page, 'Key')).toBeFocused();
  await field(page, 'Key').fill('code');

  await button(page, 'Read the first items').click();
  await expect(region(page, 'Preview').getByRole('alert')).toContainText('401');
  await button(page, 'Sign in with a token').click();
  await button(page, 'Set its value').click();
  await field(dialog, 'Value').fill(TOKEN);
  await button(dialog, 'Save').click();
  await button(page, 'Read the first items').click();
  await expect(region(page, 'Preview').getByRole('rowheader')).toHaveText(
    PARTS.map((it) => it.code),
  );
  await check(page, 'connector');

  await follow(tab(page, 'Pipelines'));
  await button(page, 'Start a new one').click();
  await enter(page, 'Label', 'Load parts');
  await field(page, 'Description').fill('Keeps the parts in step.');
  await expect(page.getByRole('group', { name: 'Used by' })).toContainText('Warehouse');
  await addRule(page, 'Change Item');
  await field(page, 'Name to add to Fields').fill('name');
  await page.keyboard.press('Enter');
  await editor(page, 'name').pressSequentially('UPPER(ITEM["na');
  await page.getByRole('option', { name: 'ITEM["name"]' }).click();
  await editor(page, 'name').pressSequentially(')');
  await expect(editor(page, 'name')).toHaveText('UPPER(ITEM["name"])');
  await follow(link(events(page), 'onPublish'));
  await addRule(page, 'Publish to Documents');
  await field(page, 'Type').selectOption('Part');
  await expect(button(page, '1 problem')).toBeVisible();
  await follow(publish(page));
  await page.getByRole('button', { name: 'onPublish › Publish to Documents › Key' }).click();
  await expect(field(page, 'Key')).toBeFocused();
  await field(page, 'Key').selectOption('Code');
  await button(page, 'Done').click();

  await button(page, 'Test').click();
  await field(dialog, 'Item').selectOption('P-3');
  await button(dialog, 'Run test').click();
  await expect(region(page, 'Result')).toContainText('It would fail');
  await check(page, 'test');
  await button(dialog, 'Show it on the tree').click();
  await expect(rules(tree(page))).toContainText('Failed');
  await expect(link(events(page), 'onAddUpdate').getByRole('img')).toHaveAccessibleName('Ran');
  await check(page, 'pipeline');
  await follow(link(sidebar(page), 'Pipelines'));
  await expect(page.getByRole('list', { name: 'Pipelines' })).toContainText('Used by Warehouse');
  await check(page, 'pipelines');

  await follow(publish(page));
  const changes = page.getByRole('list', { name: 'Changes' });
  await expect(changes).toContainText('Connector: HTTP API');
  await expect(changes).toContainText('Pipelines: Load parts');
  await expect(changes).toContainText('onPublish · Added the rule Publish to Documents');
  await check(page, 'publish');
  await button(page, 'Publish version 2').click();
  await expect(changes).toBeHidden();

  const latest = region(page, 'Latest crawl');
  const past = region(page, 'Past crawls').getByRole('listitem');
  const door = new EventEmitter();
  warehouse.gate = once(door, 'open');
  await follow(link(sidebar(page), 'Warehouse'));
  await crawl(page, 'Incremental');
  await expect(latest.getByRole('progressbar')).toBeVisible();
  await check(page, 'running');
  await button(latest, 'Stop').click();
  await expect(latest).toContainText('Stopped');
  door.emit('open');
  await button(latest, 'Resume').click();
  await expect(latest).toContainText('Completed');
  await expect(past).toContainText(['5 added, 1 failed']);
  const failed = region(page, 'Failed items');
  await expect(failed.getByRole('listitem')).toContainText([/P-3[^]*Stock/]);
  await failed.getByText('Trace').click();
  await expect(failed.getByRole('group', { name: 'Trace' })).toContainText('Publish to Documents');
  await check(page, 'crawls');

  warehouse.parts = PARTS.slice(0, 1);
  const waiting = region(page, 'Deletions that wait');
  await crawl(page, 'Full');
  await expect(waiting).toContainText('HINGE');
  await check(page, 'deletions');
  await button(waiting, 'Reject').click();
  await expect(waiting).toBeHidden();
  await follow(link(sidebar(page), 'Sources'));
  await expect(page.getByRole('list', { name: 'Sources' })).toContainText('Completed');
  await check(page, 'sources');
  await page.goto('/documents/part');
  await expect(link(page, 'HINGE')).toBeVisible();

  await page.goto('/admin?tab=queue');
  await follow(link(page, '5 added, 1 failed'));
  await expect(page.getByText('Incremental crawl')).toBeVisible();
  await check(page, 'run');
  await follow(link(page, 'Open the source'));
  await crawl(page, 'Incremental');
  await button(waiting, 'Approve').click();
  await button(dialog, 'Delete').click();
  await expect(past.first()).toContainText(/\d deleted/);
  await page.goto('/documents/part');
  await expect(link(page, 'BOLT')).toBeVisible();
  await expect(link(page, 'HINGE')).toBeHidden();
});

test('a deleted rule stays in the library, and keeps nothing from being published', async ({
  desk,
  server,
}) => {
  const page = await openStudio(await desk('admin'), '?page=pipelines');
  const local = (label: string) => button(library(page), label);
  await button(page, 'Add pipeline').click();
  await enter(page, 'Label', 'Common');
  await addRule(page, 'Emit Event');
  await field(page, 'Event type').fill('seen');
  await button(page, 'Done').click();
  await addRule(page, 'REST Call');
  await button(page, 'Done').click();
  await expect(events(page).getByRole('img', { name: 'Has a problem' })).toBeVisible();
  await choose(page, 'Emit', 'Delete');
  await rules(tree(page)).press('Delete');
  await expect(rules(tree(page))).toHaveCount(0);
  await follow(publish(page));
  await page.getByRole('button', { name: /^Publish version/ }).click();
  await expect.poll(async () => (await server.api('GET', '/app')).pipelines).toHaveLength(1);

  await follow(link(sidebar(page), 'Common'));
  await follow(link(events(page), 'onDelete'));
  await expect(page.getByRole('heading', { name: 'onDelete' })).toBeVisible();
  await field(page, 'Category').selectOption('Local rules');
  const kept = library(page).getByText('In no event');
  await expect(kept).toHaveCount(2);
  await check(page, 'deleted rules');
  await local('Emit the event seen').click();
  await expect(rules(tree(page))).toHaveText([/seen/]);
  await button(page, 'Done').click();
  await expect(local('Emit the event seen')).toContainText('In onDelete');
  const bins = library(page).getByRole('button', { name: /^Delete / });
  await bins.last().click();
  await expect(kept).toHaveCount(0);
  await local('Delete Emit the event seen').click();
  await expect(rules(tree(page))).toHaveCount(0);
  await expect(library(page).getByRole('img', { name: 'Local rule' })).toHaveCount(0);
});

test('a rule is shared between events, and pipelines between sources', async ({ desk }) => {
  const page = await openStudio(await desk('admin'), '?page=pipelines');
  const local = (label: string) => button(library(page), label);
  await button(page, 'Add pipeline').click();
  await enter(page, 'Label', 'Common');
  await expect(events(page).getByRole('link')).toHaveCount(10);
  await follow(link(events(page), 'onScan'));
  await expect(page.getByRole('heading', { name: 'onScan' })).toBeVisible();
  await field(page, 'Category').selectOption('Automation');
  await drag(page, local('Emit Event'), button(page, 'Add rule'));
  await field(page, 'Event type').fill('seen');

  await follow(link(events(page), 'onDelete'));
  await field(page, 'Category').selectOption('Local rules');
  await expect(local('Emit the event seen').getByRole('img', { name: 'Local rule' })).toBeVisible();
  await local('Emit the event seen').click();
  await rules(tree(page)).last().click();
  await field(page, 'Event type').fill('noticed');
  await follow(link(events(page), 'onScan'));
  await expect(rules(tree(page))).toHaveText([/Named/, /noticed/]);
  await check(page, 'shared');
  await choose(page, 'Emit Event', 'Delete');
  await field(page, 'Category').selectOption('Local rules');
  await expect(local('Emit Event')).toContainText('1 use · Emit the event noticed');
  await local('Delete Emit Event').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(link(events(page), 'onDelete')).not.toContainText('1 rule');

  await addRule(page, 'Exit');
  await button(page, 'Done').click();
  await choose(page, 'Exit', 'Copy');
  await choose(page, 'Exit', 'Clone');
  await choose(page, 'Exit', 'Disable');
  await expect(rules(tree(page))).toHaveText([/Disabled/, /Exit/]);
  await follow(link(events(page), 'onError'));
  await button(page, 'Paste here').click();
  await choose(page, 'Exit', 'Move to the library');
  await expect(rules(tree(page))).toHaveCount(0);
  await field(page, 'Category').selectOption('Named rules');
  await expect(local('Exit')).toContainText('0 uses');

  await button(page, 'New pipeline').click();
  await enter(page, 'Label', 'Special');
  const chosen = page.getByRole('list', { name: 'Pipelines' }).getByRole('link');
  for (const source of ['North', 'South']) {
    await button(page, 'New source').click();
    await enter(page, 'Label', source);
    await follow(tab(page, 'Pipelines'));
    await field(page, 'Add a pipeline…').selectOption('Common');
  }
  await field(page, 'Add a pipeline…').selectOption('Special');
  await button(page, 'Move Special').press('ArrowUp');
  await expect(chosen).toHaveText(['Special', 'Common']);
  await check(page, 'pipelines of a source');
  await follow(chosen.last());
  await expect(page.locator('summary')).toContainText('Used by 2 sources');
  await button(page, 'Delete this pipeline').click();
  await follow(link(sidebar(page), 'South'));
  await follow(tab(page, 'Pipelines'));
  await expect(chosen).toHaveText(['Special']);
});
