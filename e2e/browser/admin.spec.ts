import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { SMTPServer } from 'smtp-server';
import { check } from './testing/accessibility';
import { test } from './testing/orders';
import { button, field, follow, goTo, link, pick } from './testing/screens';
import { PASSWORD } from './testing/server';

test('an admin installs a sample', async ({ server, desk }) => {
  await server.setUp(null);
  const page = await desk('admin');
  await follow(link(page, 'Use a sample or a file'));
  await page.getByRole('radio', { name: 'Site inspections' }).check();
  await button(page, 'Install sample').click();
  await goTo(page, 'Inspections');
  await expect(page.getByText('No inspections here')).toBeVisible();
});

test('G6: saving a user gives back nothing that a colleague has taken away', async ({
  server,
  desk,
}) => {
  await server.setUp();
  await server.api('POST', '/users', {
    username: 'ravi',
    admin: true,
    groups: ['office'],
    password: PASSWORD,
  });
  const page = await desk('admin');
  await page.goto('/admin?tab=users');
  await page.getByRole('button', { name: 'ravi' }).click();
  await server.api('PATCH', '/users/ravi', { admin: false, active: false, groups: [] });

  await field(page, 'Full name').fill('Ravi Nair');
  await page.getByRole('checkbox', { name: 'Reviewers' }).check();
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await server.api('GET', '/users')).users).toContainEqual(
    expect.objectContaining({
      displayName: 'Ravi Nair',
      admin: false,
      active: false,
      groups: ['reviewers'],
    }),
  );
});

test('an admin keeps groups, secrets and tokens', async ({ orders, server, desk }) => {
  const page = await desk('admin');
  await page.goto('/admin?tab=groups');
  await pick(page, 'Add to Office', 'Ines Duarte');
  await expect(page.getByRole('heading', { name: 'Office 2 members' })).toBeVisible();
  await button(page, 'Remove Olga Smit').click();
  await expect(page.getByRole('region', { name: 'Office' }).getByRole('listitem')).toHaveText([
    'Ines Duarte',
  ]);
  await check(page, 'groups');

  await follow(link(page, 'Secrets'));
  await button(page, 'Add secret').click();
  await field(page, 'Name').fill('supplier');
  await field(page, 'Value').fill('open sesame');
  await button(page, 'Save').click();
  await button(page, 'Replace').click();
  await expect(field(page, 'Value')).toBeEmpty();
  await button(page, 'Close').click();
  await check(page, 'secrets');
  await button(page, 'Delete supplier').click();
  await button(page, 'Delete').click();
  await expect(page.getByText('No secrets yet')).toBeVisible();

  await follow(link(page, 'Tokens'));
  await button(page, 'Add token').click();
  await field(page, 'Name').fill('Accounting');
  await button(page, 'Make token').click();
  const headers = { authorization: `Bearer ${await field(page, 'Token').inputValue()}` };
  const read = async () => (await fetch(`${server.url}/api${orders.Bolts}`, { headers })).status;
  expect(await read()).toBe(200);
  await check(page, 'token');
  await button(page, 'Done').click();
  await button(page, 'Revoke Accounting').click();
  await button(page, 'Revoke').click();
  await expect(page.getByText('You have no tokens')).toBeVisible();
  expect(await read()).toBe(401);
});

test('an email waits in the outbox until a mail server is set', async ({ orders, desk }) => {
  const received: string[] = [];
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    onData: (stream, _session, done) =>
      void text(stream)
        .then((it) => received.push(it))
        .then(() => done()),
  });
  await once(smtp.listen(0, '127.0.0.1').unref(), 'listening');

  const page = await desk('admin');
  await page.goto(orders.Bolts);
  await button(page, 'Approve').click();
  await follow(link(page, 'Runs'));
  await expect(page.getByRole('list', { name: 'Runs' })).toContainText('Bolts');
  await follow(link(page, 'Outbox'));
  await expect(page.getByRole('article')).toContainText('Waiting');
  await page.getByText('Read it').click();
  await expect(page.getByText('Please ship.')).toBeVisible();
  await check(page, 'outbox');
  await button(page, 'Do not send').click();
  await expect(page.getByRole('article')).toContainText('Cancelled');

  await follow(link(page, 'Mail'));
  await field(page, 'Host').fill('127.0.0.1');
  await field(page, 'Port').fill(String((smtp.server.address() as AddressInfo).port));
  await field(page, 'Encryption').selectOption('None');
  await field(page, 'Sender').fill('docket@example.com');
  await button(page, 'Save').click();
  await field(page, 'Send to').fill('me@example.com');
  await button(page, 'Send test').click();
  await expect(page.getByText('The mail server took the message')).toBeVisible();
  await check(page, 'mail');

  await follow(link(page, 'Outbox'));
  await button(page, 'Retry').click();
  await expect(page.getByRole('article')).toContainText('Sent');
  expect(received).toEqual([
    expect.stringContaining('me@example.com'),
    expect.stringContaining('Please ship.'),
  ]);
  await follow(link(page, 'Bolts'));
  await follow(link(page, 'History'));
  await expect(page.getByRole('heading', { name: 'Email · Approved' })).toBeVisible();
  smtp.close();
});
