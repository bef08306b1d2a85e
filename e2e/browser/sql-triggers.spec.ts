import { expect } from '@playwright/test';
import { sessionAt, startDatabase } from '../../server/connections/testing/databases';
import { check } from './testing/accessibility';
import { test as base } from './testing/fixtures';
import { openStudio, sidebar } from './testing/rules';
import { button, field, follow, link } from './testing/screens';
import { publish } from './testing/tutorial';

const APP = {
  format: 1,
  types: [{ name: 'job', fields: [{ name: 'item', type: 'text' }] }],
  processes: [
    {
      name: 'planJob',
      parameters: ['item'],
      rules: [{ rule: 'createDocument', type: 'job', fields: { item: 'V["item"]' } }],
    },
  ],
};

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  erp: async ({}, use) => {
    const host = await startDatabase('postgres');
    const address = await host.createDatabase();
    const { run, close } = await sessionAt('postgres', address);
    await run('CREATE TABLE orders ("Doc Entry" INT PRIMARY KEY, item TEXT)');
    await run(
      `CREATE PROCEDURE notice(object text, operation text, key text) LANGUAGE plpgsql AS 'BEGIN END'`,
    );
    await use({ host, address, run });
    await close();
    await host.close();
  },
});

test('a SQL trigger is set up, tested, watched and removed in the studio', async ({
  server,
  desk,
  erp,
}) => {
  test.slow();
  await server.setUp(null);
  await server.api('PUT', '/app', APP);
  const page = await openStudio(await desk('admin'));
  const pane = page.getByRole('region', { name: 'SQL triggers' });
  const dialog = page.getByRole('dialog');

  await test.step('connect', async () => {
    await button(sidebar(page), 'New connection').click();
    await field(page, 'Label').fill('ERP');
    await field(page, 'URL').fill(`${erp.address}_gone`);
    await button(page, 'Save and test').click();
    await expect(page.getByText(/does not exist/)).toBeVisible();
    await field(page, 'URL').fill(erp.address);
    await button(page, 'Save and test').click();
    await expect(page.getByText('Connected. It has 1 table.')).toBeVisible();
    await check(page, 'connection');
  });

  await test.step('an incomplete set-up is kept, and blocks publishing', async () => {
    await follow(link(sidebar(page), 'Plan job'));
    await button(page, 'SQL triggers').click();
    await button(pane, 'Add a SQL trigger').click();
    await field(pane, 'Label').fill('New order');
    await follow(link(page, 'Publish'));
    await expect(button(page, 'Publish version 2')).toBeDisabled();
    await page.getByText('SQL trigger New order › Table').click();
    await expect(page.getByRole('region', { name: 'SQL trigger' })).toBeVisible();
  });

  await test.step('complete it from the live schema, and read its SQL', async () => {
    await follow(link(sidebar(page), 'Plan job'));
    await button(page, 'SQL triggers').click();
    await button(pane, 'Edit').click();
    const choose = (name, value) =>
      pane.getByRole('combobox', { name, exact: true }).selectOption(value);
    await choose('Table', 'orders');
    await choose('item', 'item');
    await choose('Pass a column', 'Doc Entry');
    await choose('Procedure', 'notice');
    await check(page, 'set-up');
    await button(pane, 'Read the SQL').click();
    await expect(dialog).toContainText('docket:begin docket_neworder_');
    await button(dialog, 'Close').click();
    await choose('Procedure', '');
    await button(pane, 'Read the SQL').click();
    await expect(dialog).toContainText(`'docEntry', NEW."Doc Entry"`);
    await check(page, 'SQL');
    await button(dialog, 'Close').click();
  });

  await test.step('test it with mock values', async () => {
    await button(page, 'Test').click();
    await field(dialog, 'Started by').selectOption('New order');
    await field(dialog, 'item').fill('Mock pump');
    await button(dialog, 'Run test').click();
    await expect(dialog.getByRole('region', { name: 'Result' })).toContainText('Mock pump');
    await button(dialog, 'Close').click();
  });

  await publish(page);
  await follow(link(sidebar(page), 'SQL triggers'));
  const row = page.getByRole('listitem', { name: 'New order' });
  const requests = page.getByRole('list', { name: 'Requests' });

  await test.step('hold, resume and disable', async () => {
    await expect(row).toContainText('Installed');
    await button(page, 'Hold').click();
    await expect(button(page, 'Resume')).toBeVisible();
    await erp.run(`INSERT INTO orders VALUES (41, 'Pump')`);
    await expect(requests).toContainText('Pending');
    await button(page, 'Resume').click();
    await expect(requests).toContainText('Completed');
    await requests.getByRole('button', { name: /orders 41/ }).click();
    await expect(dialog).toContainText('Pump');
    await check(page, 'request');
    await button(dialog, 'Close').click();

    await button(row, 'Disable').click();
    await expect(row).toContainText('Disabled');
    await erp.run(`INSERT INTO orders VALUES (42, 'Valve')`);
    await expect(row).toContainText('1 change skipped');
    await button(row, 'Enable').click();
    expect((await server.api('GET', '/documents/job')).documents).toHaveLength(1);
  });

  await test.step('repair damage', async () => {
    await erp.run('ALTER TABLE orders DISABLE TRIGGER USER');
    await server.api('POST', '/sql-triggers/newOrder/check', {});
    await expect(row).toContainText('Damaged');
    await check(page, 'overview');
    await button(row, 'Repair').click();
    await expect(row).toContainText('Installed');
  });

  await test.step('see an outage, and delete the trigger through it', async () => {
    await erp.host.stop();
    await expect(page.getByText(/Nothing has been read from ERP/)).toBeVisible();
    await button(row, 'Delete New order').click();
    await expect(row).toContainText('Deleted in the draft');
    await publish(page);
    await follow(link(sidebar(page), 'SQL triggers'));
    await expect(row).toContainText('Being removed');
    await erp.host.start();
    await expect(page.getByText('No SQL triggers yet')).toBeVisible({ timeout: 60_000 });
  });
});
