import { expect, type Page } from '@playwright/test';
import { boxOf, canvas, centreOf, label, pane, shape, swipe } from './testing/canvas';
import { test } from './testing/fixtures';
import { addRule, editor, openStudio, rules, sidebar, tree } from './testing/rules';
import { button, field, follow, link } from './testing/screens';
import { openTab, publish } from './testing/tutorial';

const APP = {
  format: 1,
  types: [
    {
      name: 'job',
      fields: [{ name: 'title', type: 'text' }],
      statuses: [{ name: 'open' }, { name: 'done' }],
      actions: [
        { name: 'finish', from: { open: [] }, to: 'done' },
        { name: 'tally', from: { open: [] } },
      ],
      triggers: [{ name: 'sync', on: ['create'] }],
    },
  ],
  pipelines: [{ name: 'load' }],
  sources: [
    {
      name: 'stock',
      connector: { kind: 'http', url: 'https://erp.example/parts', key: 'code' },
      pipelines: ['load'],
    },
  ],
};

async function openWorkflow(page: Page) {
  await openStudio(page);
  await follow(link(sidebar(page), 'Job'));
  await shape(page, 'Status Open').waitFor();
  return page;
}

test.beforeEach(async ({ server }) => {
  await server.setUp(null);
  await server.api('PUT', '/app', APP);
});

test('the canvas pans, zooms by button, wheel and pinch, and fits again', async ({ tablet }) => {
  const page = await openWorkflow(await tablet.signIn('admin'));
  const open = shape(page, 'Status Open');
  const box = () => boxOf(open);
  const width = async () => (await box()).width;
  const { x, y } = await centreOf(canvas(page));
  await button(page, 'Fit to view').click();

  const finger = (side: number) => [120, 80].map((gap) => ({ x: x + 380, y: y + side * gap }));
  const pinch = () => swipe(page, finger(-1), finger(1));
  async function wheel() {
    await page.mouse.move(x, y);
    await page.mouse.wheel(0, 200);
  }

  const fitted = await box();
  await page.mouse.move(x - 380, y);
  await page.mouse.down();
  await page.mouse.move(x - 180, y, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await box()).left).toBeGreaterThan(fitted.left + 100);

  await button(page, 'Zoom in').click();
  await expect.poll(width).toBeGreaterThan(fitted.width);
  for (const zoomOut of [() => button(page, 'Zoom out').click(), wheel, pinch]) {
    const before = await width();
    await zoomOut();
    await expect.poll(width).toBeLessThan(before);
  }

  await button(page, 'Fit to view').click();
  await expect.poll(box).toEqual(fitted);
});

test('a new action gets its name and an ID, and its rule a label and a description', async ({
  desk,
}) => {
  const page = await openWorkflow(await desk('admin'));
  await button(page, 'Add user action').click();
  await label(page, 'Send back');
  await expect(field(page, 'Name')).toHaveValue('sendBack');
  await expect(pane(page, 'Action')).toContainText(/ID \S+/);

  await button(page, 'Edit rules').click();
  await addRule(page, 'Terminate');
  await editor(page, 'Execute condition').fill('ISBLANK(F["title"])');
  await field(page, 'Rule label').fill('Needs a title');
  await field(page, 'Description').fill('Asked for by the office.');
  await button(page, 'Done').click();
  await expect(rules(tree(page))).toHaveText(/Needs a title.*Only if ISBLANK\(Title\)/s);
  await rules(tree(page)).click();
  await expect(field(page, 'Description')).toHaveValue('Asked for by the office.');
});

test('a hidden action has no button, and a trigger is set to start a crawl', async ({
  desk,
  server,
}) => {
  const { id } = await server.api('POST', '/documents/job', { fields: {} });
  const page = await openWorkflow(await desk('admin'));
  await shape(page, 'User action Tally').click();
  await field(page, 'Hidden').check();

  await openTab(page, 'Triggers');
  await page.getByRole('button', { name: 'Sync' }).click();
  await field(page, 'Transactional').uncheck();
  await addRule(page, 'Start Crawl');
  await field(page, 'Source').selectOption('Stock');
  await expect(rules(tree(page))).toHaveText('Crawl the source Stock');
  await publish(page);
  expect((await server.api('GET', '/app')).types[0].triggers).toMatchObject([
    { transactional: false, rules: [{ rule: 'startCrawl', source: 'stock' }] },
  ]);

  await page.goto(`/documents/job/${id}`);
  await expect(button(page, 'Finish')).toBeVisible();
  await expect(button(page, 'Tally')).toBeHidden();
});

test('a process has several SQL triggers, and its panel loads any of them', async ({ desk }) => {
  const page = await openWorkflow(await desk('admin'));
  await button(page, 'New process').click();
  await button(page, 'SQL triggers').click();
  const panel = pane(page, 'SQL triggers');
  for (const name of ['New order', 'New invoice']) {
    await button(panel, 'Add a SQL trigger').click();
    await expect(field(panel, 'Label')).not.toHaveValue('New order');
    await field(panel, 'Label').fill(name);
  }
  await button(panel, 'New order').click();
  await expect(field(panel, 'Label')).toHaveValue('New order');
  await button(panel, 'All').click();
  await button(panel, 'Delete New order').click();
  await expect(panel.getByRole('listitem')).toHaveText([/New invoice\s+Incomplete/]);
});
