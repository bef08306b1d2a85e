import { expect } from '@playwright/test';
import { check } from './testing/accessibility';
import { test } from './testing/orders';
import { button, field, follow, goTo, link } from './testing/screens';

const parameters = { buyer: 'olga', minimum: 500 };

test('a failed run is seen live, read and retried, and its message arrives', async ({
  orders,
  server,
  desk,
}) => {
  void orders;
  const olga = await desk('olga');
  const page = await desk('admin');
  await page.goto('/admin?tab=queue');
  await expect(page.getByText('No runs here')).toBeVisible();
  await server.api('POST', '/processes/chase/runs', { parameters });
  await expect(button(page, 'Failed 1')).toBeVisible();
  await button(page, 'Failed 1').click();
  await expect(page).toHaveURL(/state=error/);
  await check(page, 'queue');

  await follow(link(page, 'Chase open orders'));
  const trace = page.getByRole('group', { name: 'Trace' });
  await expect(trace.getByText('No secret named "supplier"')).toHaveCount(1);
  await expect(trace.getByRole('img', { name: 'Skipped' })).toHaveCount(1);
  await expect(page.getByRole('row', { name: 'minimum 500' })).toBeVisible();
  await check(page, 'run');

  await server.api('PUT', '/secrets/supplier', { value: 'open sesame' });
  await button(page, 'Retry').click();
  await expect(page.getByRole('heading', { name: 'Completed' })).toBeVisible();
  await expect(trace).not.toContainText('open sesame');

  await expect(link(olga, 'Notifications')).toContainText('1');
  await goTo(olga, 'Notifications');
  await expect(olga.getByText('Orders are waiting.')).toBeVisible();
  await check(olga, 'notifications');
  await button(olga, 'Mark all read').click();
  await expect(link(olga, 'Notifications')).toHaveText('Notifications');
});

test('a held process or queue starts nothing until it is resumed', async ({
  orders,
  server,
  desk,
}) => {
  void orders;
  await server.api('PUT', '/secrets/supplier', { value: 'open sesame' });
  const page = await desk('admin');
  await page.goto('/admin?tab=processes');
  await button(page, 'Hold').click();
  await expect(button(page, 'Resume')).toBeVisible();
  await check(page, 'processes');
  await button(page, 'Run now').click();
  await field(page, 'Buyer').fill('olga');
  await check(page, 'run now');
  await field(page, 'Minimum').fill('500');
  await button(page, 'Start').click();
  await expect(page.getByRole('heading', { name: 'Pending' })).toBeVisible();
  await button(page, 'Cancel run').click();
  await expect(page.getByRole('heading', { name: 'Cancelled' })).toBeVisible();
  await button(page, 'Retry').click();

  await follow(link(page, 'Back to the queue'));
  await button(page, 'Hold queue').click();
  await expect(page.getByText('The queue is held')).toBeVisible();
  await follow(link(page, 'Processes'));
  await button(page, 'Resume').click();
  await follow(link(page, 'Runs'));
  await expect(field(page, 'Process or action')).toHaveValue('chase');
  await expect(link(page, 'Chase open orders')).toContainText('Pending');
  await button(page, 'Resume queue').click();
  await expect(link(page, 'Chase open orders')).toContainText('Completed');

  await follow(link(page, 'Schedules'));
  await expect(page.getByText('Yearly on February 29 at 07:30')).toBeVisible();
  await expect(page.getByRole('list', { name: 'Next times' }).getByRole('listitem')).toHaveCount(3);
  await check(page, 'schedules');
});
