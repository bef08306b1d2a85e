import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { check } from './testing/accessibility';
import { test } from './testing/field';
import { barcode, inspect, jpeg, strike, turned } from './testing/pictures';
import {
  button,
  field,
  goTo,
  heading,
  openInspection,
  passChecklist,
  save,
} from './testing/screens';

test('a photo comes out upright and scaled down, and can be drawn on, offline', async ({
  noSignal: page,
}) => {
  // As on a page that is not secure.
  await page.addInitScript(() => delete Crypto.prototype.subtle);
  await page.reload();
  const sideways = await jpeg(page, 'IMG.JPEG', {
    width: 4000,
    height: 3000,
    bands: ['lime', 'blue', 'blue'],
  });
  const text = { name: 'notes.jpg', mimeType: 'image/jpeg', buffer: Buffer.from('No photo') };
  await field(page, 'Photos').setInputFiles([text, turned(sideways)]);
  await expect(page.getByRole('alert')).toContainText('cannot read it as a photo');
  await button(page, 'IMG.jpg').scrollIntoViewIfNeeded();
  await check(page, 'a form with evidence');
  await button(page, 'IMG.jpg').click();

  const viewer = page.getByRole('dialog');
  const look = () => inspect(viewer.getByRole('img'), [0.9, 0.1], [0.1, 0.9], [0.5, 0.5]);
  expect(await look()).toEqual({ width: 1536, height: 2048, colours: ['green', 'blue', 'blue'] });
  await check(page, 'the viewer');
  await button(viewer, 'Draw').click();
  await strike(viewer.locator('canvas'));
  await button(viewer, 'Done').click();
  await expect(async () =>
    expect((await look()).colours).toEqual(['green', 'blue', 'red']),
  ).toPass();

  await button(viewer, 'Remove').click();
  await button(page.getByRole('dialog', { name: 'Remove' }), 'Remove').click();
  await expect(button(page, 'IMG.jpg')).toHaveCount(0);
  await expect(button(page, 'Save')).toBeDisabled();
});

test('WebP and HEIC from the gallery become JPEG offline, and print', async ({
  noSignal: page,
  jobs,
  server,
  tablet,
}) => {
  const webp = await page.evaluate(() => document.createElement('canvas').toDataURL('image/webp'));
  const heic = await readFile(new URL('testing/bands.heic', import.meta.url));
  await field(page, 'Photos').setInputFiles([
    {
      name: 'blank.webp',
      mimeType: 'image/webp',
      buffer: Buffer.from(webp.split(',')[1], 'base64'),
    },
    { name: 'bands.heic', mimeType: 'image/heic', buffer: heic },
  ]);
  await button(page, 'bands.jpg').click();
  const image = page.getByRole('dialog').getByRole('img');
  expect(await inspect(image, [0.1, 0.5], [0.9, 0.5])).toEqual({
    width: 128,
    height: 64,
    colours: ['red', 'blue'],
  });
  await page.keyboard.press('Escape');
  await passChecklist(page);
  await button(page, 'Submit').click();
  await tablet.reconnect(page);
  await expect(heading(page)).toContainText(/Submitted\s*Received/);

  // The server saves no report that lacks a picture.
  await server.api('POST', `${jobs.Harbour}/actions/approve`, {});
  const { fields } = await server.api('GET', jobs.Harbour);
  expect([fields.photos.length, fields.report.length]).toEqual([2, 1]);
});

test('a file, a signature and a location reach the office', async ({
  jobs,
  server,
  tablet,
  desk,
}) => {
  await tablet.context.grantPermissions(['geolocation']);
  await tablet.context.setGeolocation({ latitude: 52.0907, longitude: 5.1214, accuracy: 7.2 });
  const page = await tablet.signIn('ines');
  await openInspection(page, 'Harbour');
  const permit = { name: 'permit.html', mimeType: 'text/html', buffer: Buffer.from('<b>Yes</b>') };
  await field(page, 'Attachments').setInputFiles(permit);
  await button(page, 'Locate').click();
  await expect(page.getByText('Accurate to 8 m.')).toBeVisible();
  await button(page, 'Signature').click();
  await button(page, 'Done').click();
  await expect(page.getByRole('alert')).toContainText('Sign in the box, or type your name.');
  await check(page, 'signing');
  await strike(page.getByRole('dialog').locator('canvas').last());
  await button(page, 'Done').click();
  await expect(button(page, 'Signature.png')).toBeVisible();
  await save(page);
  await expect(heading(page)).toContainText('Received');

  const office = await desk('ravi');
  await office.goto(jobs.Harbour);
  await expect(field(office, 'Location')).toHaveText('52.0907, 5.1214 ± 8 m');
  await button(office, 'permit.html').click();
  const saving = office.waitForEvent('download');
  await button(office, 'Download').click();
  expect(await readFile(await (await saving).path(), 'utf8')).toBe('<b>Yes</b>');

  await openInspection(page, 'Quarry');
  await field(page, 'Location').fill('52,5; -4,25');
  await button(page, 'Signature').press('Enter');
  await expect(field(page, 'Space to sign in')).toBeFocused();
  await page.keyboard.press('Tab');
  await page.keyboard.type('Ines Duarte');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Ines Duarte.png')).toBeVisible();
  await save(page);
  await expect(heading(page)).toContainText('Received');
  expect((await server.api('GET', jobs.Quarry)).fields).toMatchObject({
    position: { latitude: 52.5, longitude: -4.25, accuracy: null },
    signature: [{ type: 'image/png' }],
  });
});

test('a barcode is read offline, from a photo into a field and from the camera in a list', async ({
  jobs,
  server,
  tablet,
}) => {
  const { site } = (await server.api('GET', jobs.Quarry)).fields;
  const page = await tablet.signIn('olga');
  await tablet.disconnect(page);
  await page.goto(`/documents/site/${site}`);
  const label = await barcode(page);
  await button(page, 'Scan').click();
  await expect(page.getByRole('dialog')).toContainText('The camera cannot be used here');
  await field(page, 'Use a photo').setInputFiles(await jpeg(page, 'wall.jpg', { bands: ['tan'] }));
  await expect(page.getByRole('alert')).toContainText('No barcode could be read');
  await check(page, 'scanning');
  await field(page, 'Use a photo').setInputFiles(label);
  await expect(field(page, 'Gate tag')).toHaveValue('5901234123457');
  await save(page);

  await goTo(page, 'Sites');
  await page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 480 });
      setInterval(() => canvas.getContext('2d').drawImage(picture, 70, 140), 100);
      navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
    },
    [...label.buffer],
  );
  await button(page, 'Scan').click();
  await expect(heading(page)).toContainText('Quarry');
});
