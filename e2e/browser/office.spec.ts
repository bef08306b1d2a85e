import { expect, type Page } from '@playwright/test';
import { check } from './testing/accessibility';
import { centreOf, drag, pane } from './testing/canvas';
import { test as sample } from './testing/fixtures';
import { test } from './testing/orders';
import { button, field, follow, goTo, link } from './testing/screens';

const card = (page: Page, status: string, title: string) => link(pane(page, status), title);

test('moving a card runs its action, by mouse, touch and keyboard, offline', async ({
  orders,
  server,
  tablet,
}) => {
  const page = await tablet.signIn('olga');
  await page.goto(orders.Fuses);
  await field(page, 'Amount').fill('25');
  await goTo(page, 'Orders');
  await button(page, 'Board').click();
  await tablet.disconnect(page);
  const approved = pane(page, 'Approved');

  await drag(card(page, 'Open', 'Cable'), approved);
  await expect(page.getByRole('dialog')).toContainText('Is the budget there?');
  await button(page, 'Yes').click();
  await expect(card(page, 'Approved', 'Cable')).toBeVisible();

  const touch = await page.context().newCDPSession(page);
  const ends = [await centreOf(button(page, 'Move Engine')), await centreOf(approved)];
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [ends[0]] });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [ends[1]] });
  await expect(approved).toContainText('It is over the limit.');
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect(page.getByRole('log')).toContainText('Engine: It is over the limit.');
  await expect(link(page.getByRole('log'), 'Open')).toHaveAttribute('href', orders.Engine);
  await check(page, 'board');

  await button(page, 'Move Fuses').press('Enter');
  await button(page, 'Approve').waitFor();
  await check(page, 'moves');
  await button(page, 'Approve').press('Enter');
  await button(page, 'Save and move').waitFor();
  await check(page, 'question');
  await button(page, 'Save and move').press('Enter');
  await expect(approved).toBeFocused();

  await tablet.reconnect(page);
  const fuses = { status: 'approved', fields: { amount: 25 } };
  await expect.poll(() => server.api('GET', orders.Fuses)).toMatchObject(fuses);
  expect((await server.api('GET', orders.Cable)).status).toBe('approved');
});

sample(
  'overdue work leads to a list, whose filter is saved for another device',
  async ({ jobs, server, desk, tablet }) => {
    await server.api('PATCH', jobs.Harbour, { fields: { due: '2020-01-01' } });
    await server.api('PATCH', jobs.Quarry, { fields: { due: '2999-01-01' } });
    const office = await desk('olga');
    await goTo(office, 'Dashboard');
    await expect(link(pane(office, 'Inspections'), 'Planned 2')).toBeVisible();
    await check(office, 'dashboard');
    await follow(link(office.getByRole('list', { name: 'Overdue' }), 'Planned 1'));
    await expect(office.getByText('1 of 2 inspections')).toBeVisible();

    await button(office, 'Saved filters').click();
    await field(office, 'Name').fill('Lat');
    await button(office, 'Save filter').click();
    await button(office, 'Rename Lat').click();
    await field(office, 'New name').fill('Late');
    await button(office, 'Rename').click();
    await button(office, 'Late').waitFor();
    await check(office, 'saved filters');

    const page = await tablet.signIn('olga');
    await goTo(page, 'Inspections');
    await button(page, 'Saved filters').click();
    await button(page, 'Late').waitFor();
    await tablet.disconnect(page);
    await page.reload();
    await button(page, 'Saved filters').click();
    await button(page, 'Late').click();
    await expect(page.getByText('1 of 2 inspections')).toBeVisible();
    await expect(link(page, 'Harbour')).toBeVisible();

    await button(office, 'Delete Late').click();
    await button(office, 'Delete').click();
    await expect(office.getByText('None yet')).toBeVisible();
  },
);
