import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { check } from './testing/accessibility';
import { test as base } from './testing/fixtures';
import { jpeg } from './testing/pictures';
import { install, installNext } from './testing/release';
import { draftState } from './testing/rules';
import { button, connection, field, goTo, heading, openInspection, save } from './testing/screens';

/** Far longer than a tablet waits before it updates itself. */
const A_WHILE = 20_000;

const test = base.extend<{ deploy: (release: 'this' | 'next') => Promise<void> }>({
  deploy: async ({ folder, server }, use) => {
    const programs = {
      this: await install(join(folder, 'this')),
      next: await installNext(join(folder, 'next')),
    };
    await use((release) => server.whileStopped(async () => (server.program = programs[release])));
  },
});

// Each installs the whole app two or three times.
test.slow();

const nextBuild = (page: Page) => page.locator('html[data-build=next]');
const outOfDate = (page: Page) => page.getByRole('heading', { name: 'This page is out of date' });
const databasesOf = (page: Page) => page.evaluate(() => indexedDB.databases());

async function write(page: Page, site: string, notes: string) {
  await openInspection(page, site);
  await field(page, 'Notes').fill(notes);
  await expect(heading(page)).toContainText('On this device');
}

async function download(page: Page) {
  await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    if (installing) await new Promise((resolve) => (installing.onstatechange = resolve));
  });
}

test('G1: an outdated tablet lets its user finish, updates itself, and sends its outbox once', async ({
  deploy,
  jobs,
  server,
  tablet,
}) => {
  await tablet.context.clock.install();
  const page = await tablet.signIn('ines');
  await tablet.disconnect(page);
  await write(page, 'Harbour', 'Queued');
  await field(page, 'Photos').setInputFiles(await jpeg(page, 'gate.jpg', { bands: ['red'] }));
  await save(page);
  await button(page, 'Start').click();
  await write(page, 'Quarry', 'Half a');
  await expect(connection(page)).toHaveText('Offline · 3 to send');
  const { version } = await server.api('GET', jobs.Harbour);

  await deploy('next');
  tablet.network.set('up');
  await expect(button(page, 'Update now')).toBeVisible();
  await page.clock.runFor(A_WHILE);
  await page.keyboard.type(' sentence');
  await expect(field(page, 'Notes')).toHaveValue('Half a sentence');
  await expect(connection(page)).toContainText('Not syncing');
  expect(await page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting)).toBe(
    true,
  );
  expect((await server.api('GET', jobs.Harbour)).version).toBe(version);

  await goTo(page, 'Inspections');
  await expect(nextBuild(page)).toBeAttached();
  await expect(connection(page)).toHaveText('Online');
  const sent = await server.api('GET', jobs.Harbour);
  expect(sent).toMatchObject({
    status: 'inProgress',
    version: version + 2,
    fields: { notes: 'Queued' },
  });
  const state = await server.api('GET', `/files/${sent.fields.photos[0].hash}/state`);
  expect(state.isWhole).toBe(true);
  await openInspection(page, 'Quarry');
  await expect(field(page, 'Notes')).toHaveValue('Half a sentence');
});

test('G1: tabs of the old build make way for a new one, and lose nothing that was typed', async ({
  deploy,
  jobs,
  tablet,
}) => {
  const form = await tablet.signIn('admin');
  const studio = await tablet.open('/studio');
  await expect(draftState(studio)).toBeVisible();
  await write(form, 'Quarry', 'Typed in the old build');
  const list = await tablet.open('/');
  await expect(connection(list)).toHaveText('Online');

  await deploy('next');
  await expect(nextBuild(list)).toBeAttached();
  await expect(connection(list)).toHaveText('Online');
  await expect(outOfDate(form)).toBeVisible();
  await check(form, 'out of date');

  await button(form, 'Reload').click();
  await expect(nextBuild(form)).toBeAttached();
  await expect(form).toHaveURL(jobs.Quarry);
  await expect(field(form, 'Notes')).toHaveValue('Typed in the old build');

  tablet.network.set('down');
  await button(studio, 'Reload').click();
  await expect(draftState(studio)).toHaveText('On this device');
  await expect(studio.getByRole('link', { name: 'Repair job' }).first()).toBeVisible();
});

test('G1: a tablet that is newer than its server says so, stays as it is, and waits', async ({
  deploy,
  jobs,
  server,
  tablet,
}) => {
  await deploy('next');
  await tablet.context.clock.install();
  const page = await tablet.signIn('ines');
  let loads = 0;
  page.on('load', () => (loads += 1));

  await deploy('this');
  await expect(page.getByText('The server runs an older version')).toBeVisible();
  await write(page, 'Harbour', 'Queued');
  await save(page);
  await goTo(page, 'Inspections');
  await download(page);
  await page.clock.runFor(A_WHILE);
  await expect(connection(page)).toHaveText('Not syncing · 1 to send');
  await expect(button(page, 'Update now')).toBeHidden();
  await check(page, 'ahead of the server');

  await deploy('next');
  await expect(connection(page)).toHaveText('Online');
  expect((await server.api('GET', jobs.Harbour)).fields.notes).toBe('Queued');
  expect(loads).toBe(0);
});

test('G1: an older build leaves newer storage alone, and the newer one finds its work again', async ({
  deploy,
  jobs,
  server,
  tablet,
}) => {
  await deploy('next');
  const newer = await tablet.signIn('ines');
  await deploy('this');
  await write(newer, 'Harbour', 'Queued');
  await save(newer);
  const databases = await databasesOf(newer);
  // A browser takes the build that it has downloaded once no page is open, older or not.
  await download(newer);

  const page = await tablet.restart('/');
  await expect(outOfDate(page)).toBeVisible();
  expect(await databasesOf(page)).toEqual(databases);

  await deploy('next');
  await download(page);
  await button(page, 'Reload').click();
  await expect(connection(page)).toHaveText('Online');
  expect((await server.api('GET', jobs.Harbour)).fields.notes).toBe('Queued');
});
