import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { startProvider } from '../../server/auth/testing/provider';
import { test as base } from './testing/fixtures';
import { button, connection, field, follow, link, openInspection, save } from './testing/screens';
import { Server } from './testing/server';

const test = base.extend({
  server: async ({ folder }, use) => {
    const flags = ['--allow-hosts', '127.0.0.1'];
    const server = await Server.start(join(folder, 'data'), undefined, flags);
    await use(server);
    await server.stop();
  },
});

async function passProvider(page: Page, account: string) {
  await button(page, 'Continue with Acme').click();
  await field(page, 'Account').fill(account);
  await button(page, 'Continue').click();
}

async function openSignIns(admin: Page, name: string) {
  await admin.goto('/admin');
  await admin.getByRole('button', { name }).click();
  await button(admin, 'Sign-ins and reset link').click();
}

async function writeWhileShutOut(page: Page, notes: string) {
  await button(page, 'Keep working').click();
  await field(page, 'Notes').fill(notes);
  await save(page);
  await button(page, 'Renew sign-in').click();
}

test('G1: a sign-in from the provider ends, and is renewed there with no work lost', async ({
  server,
  jobs,
  desk,
  page,
}) => {
  const zoe = { preferred_username: 'zoe', name: 'Zoë Vos', groups: ['Field'] };
  const provider = await startProvider(server.url, { z1: zoe });
  const admin = await desk('admin');
  await admin.goto('/admin?tab=provider');
  await field(admin, 'Name').fill('Acme');
  await field(admin, 'Issuer').fill(provider.settings.issuer);
  await field(admin, 'Client ID').fill(provider.settings.clientId);
  await field(admin, 'Client secret').fill(provider.settings.clientSecret);
  await button(admin, 'Map a group').click();
  await field(admin, 'Group at the provider').fill('Field');
  await field(admin, 'Group in Docket').selectOption('inspectors');
  await button(admin, 'Save').click();
  await expect(button(admin, 'Forget this provider')).toBeVisible();

  const asked: string[] = [];
  page.context().on('request', (request) => asked.push(request.url().split('#')[0]));
  await page.goto(server.url);
  await passProvider(page, 'a stranger');
  await expect(page.getByRole('alert')).toHaveText('Acme did not sign you in.');
  await button(page, 'Back to Docket').click();
  await passProvider(page, 'z1');
  await expect(connection(page)).toHaveText('Online');
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await server.api('PATCH', jobs.Harbour, { fields: { inspector: 'zoe' } });
  await openInspection(page, 'Harbour');

  await openSignIns(admin, 'Zoë Vos');
  await admin.getByRole('button', { name: /^Revoke .+/ }).click();
  await button(admin, 'Revoke').click();
  await writeWhileShutOut(page, 'The gate sticks.');
  await passProvider(page, 'z1');
  await expect(page).toHaveURL(server.url + jobs.Harbour);
  await expect
    .poll(async () => (await server.api('GET', jobs.Harbour)).fields.notes)
    .toBe('The gate sticks.');
  expect(asked.filter((url) => /[?&](code|\w*token)=|docket_/.test(url))).toEqual([]);

  await admin.goto('/admin');
  await follow(link(admin, 'Audit log'));
  const entries = admin.getByRole('list', { name: 'Audit log' }).getByRole('listitem');
  await field(admin, 'User or name').fill('zoe');
  await field(admin, 'User or name').press('Enter');
  await expect(entries).toHaveText([
    /Sign in/,
    /Revoke one of a user's sign-ins/,
    /Sign in/,
    /Add a user/,
  ]);
  await field(admin, 'Act').selectOption('Sign in');
  await expect(entries).toHaveCount(2);
  await button(admin, 'Refused').click();
  await expect(admin.getByText('Nothing matches')).toBeVisible();
  provider.close();
});

test('G1: a link from an admin resets a password, and another device keeps its work', async ({
  server,
  jobs,
  desk,
  page,
}) => {
  const [admin, ines] = [await desk('admin'), await desk('ines')];
  await openInspection(ines, 'Harbour');
  await page.goto(server.url);
  await button(page, 'Forgot your password?').click();
  await expect(page.getByText('Ask an admin for a link')).toBeVisible();

  await openSignIns(admin, 'Ines Duarte');
  await button(admin, 'Make a reset link').click();
  await page.goto(await field(admin, 'Reset link').inputValue());
  await field(page, 'New password').fill('nine blue teapots');
  await button(page, 'Save and sign in').click();
  await expect(connection(page)).toHaveText('Online');

  await writeWhileShutOut(ines, 'The lamp flickers.');
  await field(ines, 'Password').fill('nine blue teapots');
  await button(ines, 'Sign in').click();
  await expect
    .poll(async () => (await server.api('GET', jobs.Harbour)).fields.notes)
    .toBe('The lamp flickers.');

  await ines.goto('/account');
  await button(ines, 'Your sign-ins').click();
  await ines.getByRole('button', { name: /^Revoke .+/ }).click();
  await button(ines, 'Revoke').click();
  await expect(button(page, 'Keep working')).toBeVisible();
});
