import { check } from './testing/accessibility';
import { test } from './testing/fixtures';
import {
  addDefect,
  button,
  field,
  follow,
  goTo,
  link,
  openInspection,
  option,
  save,
} from './testing/screens';

test('set-up and sign-in are accessible', async ({ page, server }) => {
  await page.goto(server.setupLink.href);
  await page.getByRole('radio', { name: 'No app' }).waitFor();
  await check(page, 'set-up');
  await page.goto(server.url);
  await field(page, 'Username').waitFor();
  await check(page, 'sign-in');
});

test('every screen behind sign-in is accessible', async ({ jobs, server, tablet }) => {
  const page = await tablet.signIn('admin');
  await tablet.disconnect(page);
  await openInspection(page, 'Harbour');
  await option(page, 'Lighting', 'Fail').check();
  await addDefect(page, 'Dead lamp');
  await save(page);
  await server.api('PATCH', jobs.Harbour, { fields: { lighting: 'Pass' } });
  await tablet.reconnect(page);

  await field(page, 'Repair time').fill('long');
  await field(page, 'Site').click();
  await check(page, 'form');

  const screens: [name: string, open: () => Promise<void>, ready: string][] = [
    ['history', () => follow(link(page, 'History')), 'Created'],
    ['my work', () => goTo(page, 'My work'), 'your attention'],
    ['inbox', () => goTo(page, 'Inbox'), 'Use mine'],
    ['account', () => goTo(page, 'Account'), 'Change password'],
    ['users', () => goTo(page, 'Admin'), 'Ines Duarte'],
    ['user', () => button(page, 'Add user').click(), 'Full name'],
    ['app', () => page.goto('/admin?tab=app').then(), 'Version 1'],
    ['import', () => follow(link(page, 'Import')), 'XLSX or CSV'],
    ['not found', () => page.goto('/nowhere').then(), 'nothing at this address'],
    ['unavailable', () => page.goto('/documents/inspection/gone').then(), 'not available'],
    ['list', () => goTo(page, 'Inspections'), 'INS-1002'],
    ['phone', () => page.setViewportSize({ width: 390, height: 844 }), 'More'],
    ['filter', () => button(page, 'Filter').click(), 'Clear all'],
    ['admin on a phone', () => page.goto('/admin').then(), 'Ines Duarte'],
  ];
  for (const [name, open, ready] of screens) {
    await open();
    await page.getByText(ready).first().waitFor();
    await check(page, name);
  }
});
