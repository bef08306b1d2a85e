import { hash, X509Certificate } from 'node:crypto';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { HOST, makeCertificate } from '../../server/operations/testing/certificate';
import { LAUNCH_OPTIONS } from './testing/chromium';
import { test } from './testing/fixtures';
import { jpeg } from './testing/pictures';
import { connection, field, save, signIn } from './testing/screens';

const WARNING = 'This page is not secure';

/** A browser to which the server is another machine, as it is to a tablet. */
function launch(profile: string, baseURL: string, ...args: string[]) {
  const elsewhere = ['--no-proxy-server', `--host-resolver-rules=MAP ${HOST} 127.0.0.1`];
  return chromium.launchPersistentContext(profile, {
    ...LAUNCH_OPTIONS,
    args: [...LAUNCH_OPTIONS.args, ...elsewhere, ...args],
    baseURL,
  });
}

test('over HTTPS, a tablet starts and works while the server is down', async ({
  folder,
  server,
  jobs,
  watch,
}) => {
  const { tlsCert, tlsKey, ca } = await makeCertificate(folder);
  const publicKey = new X509Certificate(ca).publicKey.export({ type: 'spki', format: 'der' });
  const trust = `--ignore-certificate-errors-spki-list=${hash('sha256', publicKey, 'base64')}`;
  const flags = ['--tls-cert', tlsCert, '--tls-key', tlsKey];
  const start = async () => {
    const context = await launch(
      join(folder, 'profile'),
      `https://${HOST}:${server.setupLink.port}`,
      trust,
    );
    watch(context);
    const page = await context.newPage();
    await page.goto(jobs.Harbour);
    return page;
  };

  await server.whileStopped(async () => undefined, flags);
  let page = await start();
  await signIn(page, 'ines');
  await expect(field(page, 'Notes')).toBeVisible();
  await page.evaluate(() => navigator.serviceWorker.ready);
  await expect(page.getByText(WARNING)).toHaveCount(0);
  await page.context().close();

  await server.whileStopped(async () => {
    page = await start();
    await field(page, 'Notes').fill('The gate sticks.');
    await save(page);
    await expect(connection(page)).toContainText('Offline');
  }, flags);
  await expect(connection(page)).toHaveText('Online');
  await page.context().close();

  await server.whileStopped(async () => undefined);
  expect((await server.api('GET', jobs.Harbour)).fields.notes).toBe('The gate sticks.');
});

test('over plain HTTP, the app says that it is not secure, and works while connected', async ({
  folder,
  server,
  jobs,
  watch,
}) => {
  const context = await launch(join(folder, 'profile'), `http://${HOST}:${server.setupLink.port}`);
  watch(context);
  const page = await context.newPage();
  await page.goto(jobs.Harbour);
  expect(
    await page.evaluate(() => [crypto.subtle, navigator.locks, navigator.serviceWorker]),
  ).toEqual(Array(3).fill(undefined));
  await expect(page.getByText(WARNING)).toBeVisible();

  await signIn(page, 'ines');
  await expect(page.getByText(WARNING)).toBeVisible();
  await field(page, 'Notes').fill('The gate sticks.');
  await field(page, 'Photos').setInputFiles(await jpeg(page, 'gate.jpg', { bands: ['teal'] }));
  await expect(page.getByRole('img', { name: 'gate.jpg' })).toBeVisible();
  await save(page);
  await expect
    .poll(async () => (await server.api('GET', jobs.Harbour)).fields)
    .toMatchObject({ notes: 'The gate sticks.', photos: [{ name: 'gate.jpg' }] });

  for (const path of ['/account', '/inbox']) {
    await page.goto(path);
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    await expect(connection(page)).toHaveText('Online');
  }
  await context.close();
});
