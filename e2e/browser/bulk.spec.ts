import { expect } from '@playwright/test';
import { check } from './testing/accessibility';
import { ordersApp, test } from './testing/orders';
import { button, field, follow, goTo, heading, link } from './testing/screens';

test('a bulk action asks once, and lists what it refused or left out', async ({
  orders,
  server,
  tablet,
}) => {
  const page = await tablet.signIn('olga');
  await page.goto(orders.Fuses);
  await field(page, 'Amount').fill('25');
  await goTo(page, 'Orders');
  await button(page, 'Select').click();
  await field(page, 'Select Bolts').tap();
  await field(page, 'Select Cable').press('Space');
  await expect(page.getByText('2 selected')).toBeVisible();
  await button(page, 'Select all 5').click();
  await check(page, 'selection');

  await tablet.disconnect(page);
  await expect(page.getByText('Bulk actions need a connection')).toBeVisible();
  await expect(button(page, 'Approve all')).toBeDisabled();
  await tablet.reconnect(page);

  await button(page, 'Approve all').click();
  await expect(page.getByRole('dialog')).toContainText('Approve all: 2 orders');
  await button(page, 'Yes').click();
  await expect(page.getByText('3 of 5 done, 2 refused')).toBeVisible();
  const refused = page.getByRole('list', { name: 'Refused' });
  await expect(refused.getByRole('listitem')).toHaveText([
    /Fuses\s+Left out/,
    /Engine\s+It is over the limit/,
  ]);
  await check(page, 'bulk report');
  expect((await server.api('GET', orders.Drill)).status).toBe('approved');
  expect((await server.api('GET', orders.Fuses)).status).toBe('open');
  await follow(link(refused, 'Engine'));
  await expect(heading(page)).toContainText('Engine');
});

test('a bulk action reaches what the filter selects on the server', async ({
  orders,
  server,
  desk,
}) => {
  await server.api('PUT', '/app', ordersApp({ filter: 'amount > 1000' }));
  const page = await desk('olga');
  await goTo(page, 'Orders');
  await button(page, 'Filter').click();
  await field(page, 'Amount to').fill('100');
  await button(page, 'Close').click();
  await page.getByRole('searchbox').fill('bol');
  await button(page, 'Select').click();
  await button(page, 'Select all on the server').click();
  await button(page, 'Approve all').click();
  await expect(page.getByRole('dialog')).toContainText('selects 1 order');
  await button(page.getByRole('dialog'), 'Approve all').click();
  await expect(page.getByText('1 of 1 done, 0 refused')).toBeVisible();
  expect((await server.api('GET', orders.Bolts)).status).toBe('approved');

  await test.step('a document that the device does not keep is read afresh each time', async () => {
    await page.goto(orders.Cable);
    await expect(field(page, 'Amount')).toHaveValue('200');
    await goTo(page, 'Inbox');
    // The address changes only once the page has loaded. Until then, Back leaves the document.
    await expect(page).toHaveURL('/inbox');
    await server.api('PATCH', orders.Cable, { fields: { amount: 210 } });
    await page.goBack();
    await expect(field(page, 'Amount')).toHaveValue('210');
  });
});

test('the server sorts, filters and counts more orders than a page holds', async ({
  orders,
  server,
  desk,
}) => {
  await server.api('PUT', '/app', ordersApp({ filter: 'title = "Engine"' }));
  for (let amount = 6001; amount <= 6205; amount += 1) {
    await server.api('POST', '/documents/order', { fields: { title: `Part ${amount}`, amount } });
  }
  await server.api('POST', `${orders.Bolts}/actions/approve`, {});
  const page = await desk('olga');
  await goTo(page, 'Orders');
  await button(page, 'Search the server').click();
  await expect(page.getByText('200 of 210 orders')).toBeVisible();

  await button(page, 'Filter').click();
  await field(page, 'Order').selectOption('Descending');
  await expect(page.getByRole('listitem').first()).toContainText('Part 6205');
  await field(page, 'Amount from').fill('6,204');
  await expect(field(page, 'Amount from')).toHaveAccessibleDescription(/cannot be read/);
  await field(page, 'Amount from').fill('6204');
  await button(page, 'Show 2').click();
  await expect(page.getByRole('listitem')).toHaveText([/Part 6205/, /Part 6204/]);
});
