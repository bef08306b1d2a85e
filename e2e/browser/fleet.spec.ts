import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { check } from './testing/accessibility';
import { test as base } from './testing/fixtures';
import { jpeg } from './testing/pictures';
import { ADDED_BYTES, deployNext, install } from './testing/release';
import {
  button,
  connection,
  field,
  follow,
  goTo,
  heading,
  link,
  openInspection,
  pick,
  save,
  signIn,
} from './testing/screens';
import { PASSWORD, Server } from './testing/server';

const test = base.extend({
  server: async ({ folder }, use) => {
    const server = await Server.start(join(folder, 'data'), await install(folder));
    await use(server);
    await server.stop();
  },
});

const rowOf = (page: Page, name: string) =>
  page.getByRole('list', { name: 'Devices' }).getByRole('listitem').filter({ hasText: name });

async function write(page: Page, site: string, notes: string) {
  await openInspection(page, site);
  await field(page, 'Notes').fill(notes);
  await expect(heading(page)).toContainText('On this device');
}

async function loadRescue(admin: Page, file: string) {
  await button(admin, 'Load rescue file').click();
  await field(admin, 'Rescue file').setInputFiles(file);
  await button(admin, 'Open').click();
  await expect(admin.getByRole('dialog')).toContainText('1 change, 1 draft, 1 file');
  await check(admin, 'rescue');
  await button(admin, 'Load as Ines Duarte').click();
}

test('a tablet is enrolled by its code, shows in the fleet, and is revoked', async ({
  jobs,
  desk,
  tablet,
}) => {
  const admin = await desk('admin');
  await admin.goto('/admin?tab=devices');
  await button(admin, 'Enrol device').click();
  await pick(admin, 'User', 'Ines');
  await field(admin, 'Device name').fill('Van 3');
  await button(admin, 'Show code').click();
  const { pathname, hash } = new URL(await field(admin, 'Link').inputValue());
  await check(admin, 'code');

  const scanner = await tablet.open(pathname + hash);
  await expect(button(scanner, 'Sign in as Ines Duarte')).toBeVisible();
  await check(scanner, 'enrolment');
  await scanner.close();
  const page = await tablet.open(pathname + hash);
  await button(page, 'Sign in as Ines Duarte').click();
  await expect(connection(page)).toHaveText('Online');
  const late = await tablet.open(pathname + hash);
  await expect(late.getByRole('alert')).toContainText('expired or been used');
  await late.close();

  await page.goto(jobs.Harbour);
  await field(page, 'Notes').fill('Not sent yet');
  await button(admin, 'Done').click();
  await expect(rowOf(admin, 'Van 3')).toContainText(/Ines Duarte.*Connected now.*1 draft/s, {
    timeout: 60_000,
  });
  await button(admin, 'Revoke Van 3 of Ines Duarte').click();
  await button(admin.getByRole('dialog'), 'Revoke').click();
  await expect(connection(page)).toContainText('Not syncing');
  await expect(rowOf(admin, '').first()).toContainText(/Van 3.*Signed out.*Work is stranded/s);
  await check(admin, 'fleet');
});

test('G2: work is rescued from a full, revoked tablet, and applies once', async ({
  jobs,
  server,
  desk,
  tablet,
  folder,
}) => {
  const page = await tablet.signIn('ines');
  await tablet.disconnect(page);
  await write(page, 'Harbour', 'Queued');
  await field(page, 'Photos').setInputFiles(await jpeg(page, 'gate.jpg', { bands: ['red'] }));
  await expect(page.getByRole('img', { name: 'gate.jpg' })).toBeVisible();
  await save(page);
  const [{ id }] = (await server.api('GET', '/devices')).devices;
  await server.api('POST', `/devices/ines/${id}/revoke`, {});
  tablet.network.set('up');
  await button(page, 'Keep working').click();

  await openInspection(page, 'Quarry');
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The disk is full.', 'QuotaExceededError');
    };
  });
  await field(page, 'Notes').fill('Typed on a full disk');
  const saving = page.waitForEvent('download');
  await button(page, 'Save rescue file').click();
  const file = join(folder, 'rescue.zip');
  await (await saving).saveAs(file);
  await goTo(page, 'Account');
  await expect(page.getByText('of space is left. Make room.')).toBeVisible();

  const admin = await desk('admin');
  await admin.goto('/admin?tab=devices');
  await loadRescue(admin, file);
  await expect(admin.getByRole('dialog')).toContainText(/Applied\s*1\s*Put in the inbox\s*1/);
  await button(admin, 'Done').click();
  await follow(link(admin, 'Everyone’s refusals and clashes'));
  await expect(admin.getByRole('article')).toContainText('Typed on a full disk');
  const rescued = await server.api('GET', jobs.Harbour);
  expect(rescued.fields.notes).toBe('Queued');
  expect(await server.api('GET', `/files/${rescued.fields.photos[0].hash}/state`)).toEqual({
    isWhole: true,
  });

  await page.reload();
  await field(page, 'Password').fill(PASSWORD);
  await button(page, 'Sign in').click();
  await expect(connection(page)).toHaveText('Online');
  expect((await server.api('GET', jobs.Harbour)).version).toBe(rescued.version);
});

test('after the browser wipes its storage the app says so, downloads again and deletes nothing', async ({
  jobs,
  server,
  tablet,
}) => {
  const page = await tablet.signIn('ines');
  await follow(link(page, 'Not ready for offline'));
  await expect(page.getByText('The app is on this device.')).toBeVisible();
  await expect(page.getByText('The browser may wipe all this')).toBeVisible();
  await check(page, 'readiness');
  await page.waitForFunction(() => localStorage.getItem('docket.device:ines'));

  const devtools = await tablet.context.newCDPSession(page);
  const origin = tablet.network.url;
  await devtools.send('Storage.clearDataForOrigin', {
    origin,
    storageTypes: 'indexeddb,cache_storage',
  });
  await expect(page.getByText(/wiped Docket’s storage.*downloaded again/s)).toBeVisible();
  await expect(page.getByText('The app is not on this device yet.')).toBeVisible();
  await button(page, 'Understood').click();
  await write(page, 'Harbour', 'After the wipe');
  await save(page);
  await expect(heading(page)).toContainText('Received');
  expect((await server.api('GET', jobs.Harbour)).fields.notes).toBe('After the wipe');
  expect((await server.api('GET', '/documents/inspection')).documents).toHaveLength(2);

  await goTo(page, 'Account');
  await button(page, 'Download it').click();
  await expect(page.getByText('The app is on this device.')).toBeVisible();
  await page.addInitScript(() => (StorageManager.prototype.persisted = async () => true));
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Ready for offline', exact: true })).toBeVisible();
});

test('G1: a new build that is cut halfway harms nothing, and a whole one waits to be asked', async ({
  jobs,
  server,
  tablet,
  folder,
}) => {
  const first = await tablet.signIn('ines');
  await write(first, 'Quarry', 'A draft');
  await deployNext(folder);
  const cut = tablet.network.cutAfter(ADDED_BYTES / 2);
  const outcome = await first.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener('statechange', resolve));
    return installing.state;
  });
  await cut;
  expect(outcome).toBe('redundant');
  await write(first, 'Harbour', 'Queued');
  await save(first);

  const page = await tablet.restart(jobs.Quarry);
  await expect(field(page, 'Notes')).toHaveValue('A draft');
  await expect(connection(page)).toHaveText('Offline · 1 to send');
  await expect(page.locator('html')).not.toHaveAttribute('data-build');

  await tablet.reconnect(page);
  await field(page, 'Notes').fill('A draft, and');
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(button(page, 'Update now')).toBeVisible();
  const other = await tablet.open('/');
  await button(other, 'Update now').click();
  await expect(other.locator('html')).toHaveAttribute('data-build', 'next');

  await page.keyboard.type(' more');
  await expect(field(page, 'Notes')).toHaveValue('A draft, and more');
  await expect(page.locator('html')).not.toHaveAttribute('data-build');
  expect((await server.api('GET', jobs.Harbour)).fields.notes).toBe('Queued');
});

test('G1: on a shared tablet, queued work is sent only by its author, under their name', async ({
  jobs,
  server,
  tablet,
}) => {
  const page = await tablet.signIn('ines');
  await tablet.disconnect(page);
  await write(page, 'Harbour', 'By Ines');
  await save(page);
  await goTo(page, 'Account');
  await button(page, 'Sign out').click();
  await button(page.getByRole('dialog', { name: 'unsent work' }), 'Sign out anyway').click();
  await expect(field(page, 'Username')).toBeVisible();

  tablet.network.set('up');
  await signIn(page, 'olga');
  await openInspection(page, 'Harbour');
  await expect(field(page, 'Notes')).toHaveValue('');
  await goTo(page, 'Account');
  await expect(page.getByRole('heading', { name: 'This device' })).toBeVisible();
  await expect(button(page, 'Save rescue file')).toBeHidden();
  await button(page, 'Sign out').click();
  expect((await server.api('GET', jobs.Harbour)).fields.notes).toBeNull();

  await signIn(page, 'ines');
  const { entries } = await server.api('GET', `${jobs.Harbour}/history`);
  const edits = entries.filter(({ changes }) => changes.some((it) => it.new === 'By Ines'));
  expect(edits).toMatchObject([{ user: 'ines' }]);
});
