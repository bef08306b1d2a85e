import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './testing/fixtures';
import { jpeg } from './testing/pictures';
import { button, connection, field, heading, openInspection } from './testing/screens';
import { passChecklist } from './testing/screens';

test('G11: after a restore, a tablet gives back its photo and Submit, and an admin the approval and the draft', async ({
  folder,
  jobs,
  server,
  tablet,
  desk,
}) => {
  const page = await tablet.signIn('ines');
  const admin = await desk('admin');
  const file = join(folder, 'backup.tar');
  expect(await server.command('backup', file)).toContain('verified');

  await openInspection(page, 'Harbour');
  await passChecklist(page);
  await field(page, 'Photos').setInputFiles(await jpeg(page, 'yard.jpg', { bands: ['tan'] }));
  await button(page, 'Submit').click();
  await expect.poll(async () => (await server.api('GET', jobs.Harbour)).status).toBe('submitted');
  await expect(heading(page)).not.toContainText('On this device');
  await admin.goto(jobs.Harbour);
  await button(admin, 'Approve').click();
  await expect.poll(async () => (await server.api('GET', jobs.Harbour)).status).toBe('approved');
  const { fields } = await server.api('GET', jobs.Harbour);
  const app = await server.api('GET', '/app');
  await server.api('PUT', '/app', { ...app, userGroups: [...app.userGroups, 'auditors'] });
  await server.api('POST', '/documents/site', { fields: { iata: 'Dam', name: 'Dam' } });
  await admin.goto('/documents/site');
  await expect(admin.getByRole('link', { name: 'Dam' })).toBeVisible();
  await admin.goto('/studio');
  await expect(admin.getByText('Inspection').first()).toBeVisible();

  await tablet.disconnect(page);
  await server.whileStopped(() => server.command('restore', '--replace', file));
  await button(admin, 'Bring them back').click();
  await expect(button(admin, 'Bring them back')).toHaveCount(0);
  await expect(server.api('PUT', '/app', app)).rejects.toThrow(/not published/);

  await admin.goto('/admin?tab=backups');
  await expect(connection(admin)).toHaveText('Online');
  const waiting = admin.getByRole('region', { name: 'Work that waits' });
  await expect(waiting).toContainText('Waits for earlier work');

  await tablet.reconnect(page);
  await expect(waiting).toHaveCount(0);
  const { photos } = fields;
  expect(await server.api('GET', jobs.Harbour)).toMatchObject({
    status: 'approved',
    fields: { photos },
  });
  expect(await server.api('GET', `/files/${photos[0].hash}/state`)).toMatchObject({
    isWhole: true,
  });
  await expect(admin.getByRole('region', { name: 'Only on devices' })).toContainText('Dam');
  const held = admin.getByRole('region', { name: 'Held messages and calls' });
  await button(held, 'Drop').click();
  await expect(held).toHaveCount(0);
  await button(admin, 'Back up now').click();
  await expect(admin.getByRole('list', { name: 'Backups' })).toContainText('Verified');
  await button(admin, 'Resume').click();
  await expect(button(admin, 'Resume')).toHaveCount(0);
  const saving = admin.waitForEvent('download');
  await button(admin, 'Export everything').click();
  expect((await saving).suggestedFilename()).toBe('docket-export.zip');
});
