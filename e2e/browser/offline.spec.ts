import { expect } from '@playwright/test';
import { fillDisk, kill, test } from './testing/field';
import {
  addDefect,
  button,
  CHECKLIST,
  connection,
  field,
  follow,
  goTo,
  heading,
  link,
  openInspection,
  option,
  passChecklist,
  save,
} from './testing/screens';
import { PASSWORD } from './testing/server';

test('G1: a form that was never saved reopens whole after the page is killed', async ({
  noSignal: page,
  jobs,
  tablet,
}) => {
  await passChecklist(page);
  const defects = Array.from({ length: 12 }, (_, index) => `Crack ${index + 1}`);
  for (const defect of defects) {
    await addDefect(page, defect);
    await field(page, 'Repair time').last().fill('2,5');
  }
  await field(page, 'Unsafe to use').check();
  await field(page, 'Notes').pressSequentially('Half a sent');
  await expect(heading(page)).toContainText('On this device');

  await kill(page);
  const reopened = await tablet.restart(jobs.Harbour);

  await expect(field(reopened, 'Notes')).toHaveValue('Half a sent');
  await expect(field(reopened, 'Unsafe to use')).toBeChecked();
  for (const label of CHECKLIST) await expect(option(reopened, label, 'Pass')).toBeChecked();
  for (const [index, defect] of defects.entries()) {
    await expect(field(reopened, 'Description').nth(index)).toHaveValue(defect);
    await expect(field(reopened, 'Repair time').nth(index)).toHaveValue('2.5');
  }
});

test('G1: what the device cannot store never shows as saved', async ({
  atHarbour: page,
  jobs,
  server,
}) => {
  const mend = await fillDisk(page);
  await field(page, 'Notes').fill('Typed on a full disk');
  await expect(page.getByRole('alert')).toContainText('Not saved');
  await expect(heading(page)).toContainText('Not stored yet');

  await mend();
  await save(page);
  await expect(heading(page)).toContainText('Received');
  expect((await server.api('GET', jobs.Harbour)).fields.notes).toBe('Typed on a full disk');
});

test('G2: after an expired sign-in, a 503 and a Wi-Fi portal, queued work applies once', async ({
  noSignal: page,
  jobs,
  server,
  tablet,
}) => {
  await server.api('PATCH', '/users/ines', { password: PASSWORD });
  for (const note of ['one', 'two', 'three', 'four', 'five']) {
    await field(page, 'Notes').fill(note);
    await save(page);
  }

  for (const condition of ['gateway', 'portal'] as const) {
    tablet.network.set(condition);
    await Promise.all([tablet.network.fooled(), page.reload()]);
    await expect(connection(page)).toHaveText('Offline · 5 to send');
    await expect(heading(page)).toContainText('On this device');
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }

  tablet.network.set('up');
  await button(page, 'Keep working').click();
  await button(page, 'Start').click();
  await expect(heading(page)).toContainText('In progress');
  await button(page, 'Renew sign-in').click();
  await field(page, 'Password').fill(PASSWORD);
  await button(page, 'Sign in').click();

  await expect(connection(page)).toHaveText('Online');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  const created = 1;
  expect(await server.api('GET', jobs.Harbour)).toMatchObject({
    version: created + 6,
    status: 'inProgress',
    fields: { notes: 'five' },
  });
});

test('G1: a vetoed edit holds back only its own Submit, and correcting it releases both', async ({
  jobs,
  server,
  tablet,
}) => {
  // The veto reads a hidden field, so the tablet cannot see it coming.
  const app = await server.api('GET', '/app');
  const when = 'NEW.F["total"] > 0 AND NEW.F["notes"] = "All fine"';
  const rules = [{ rule: 'veto', when, message: 'A site with defects is not all fine.' }];
  app.types[0].triggers = [{ name: 'honest', on: ['update'], vetoable: true, rules }];
  await server.api('PUT', '/app', app);
  await server.api('PATCH', jobs.Harbour, {
    fields: { defects: [{ description: 'Rust', price: '80' }] },
  });

  const page = await tablet.signIn('ines');
  await tablet.disconnect(page);
  await openInspection(page, 'Harbour');
  await passChecklist(page);
  await field(page, 'Notes').fill('All fine');
  await save(page);
  await expect(heading(page)).toContainText('Waiting for the server');
  await button(page, 'Submit').click();
  await expect(connection(page)).toContainText('2 to send');
  await openInspection(page, 'Quarry');
  await field(page, 'Notes').fill('Good work');
  await save(page);

  await tablet.reconnect(page);
  expect((await server.api('GET', jobs.Quarry)).fields.notes).toBe('Good work');
  expect((await server.api('GET', jobs.Harbour)).status).toBe('planned');
  await goTo(page, 'Inbox');
  await expect(page.getByRole('article')).toHaveText([/not all fine/, /Submit.*wait/s]);

  await button(page.getByRole('article').first(), 'Correct').click();
  await expect(field(page, 'Notes')).toHaveValue('All fine');
  await field(page, 'Notes').fill('Rust on the gate');
  await button(page, 'Save').click();
  await expect(heading(page)).toContainText(/Submitted\s*Received/);
  const { fields } = await server.api('GET', jobs.Harbour);
  expect(fields).toMatchObject({ notes: 'Rust on the gate', lighting: 'Pass' });
});

test('G11: a version published while a tablet is offline strands none of its work', async ({
  jobs,
  server,
  tablet,
}) => {
  const page = await tablet.signIn('ines');
  await tablet.disconnect(page);
  await openInspection(page, 'Quarry');
  await button(page, 'Start').click();
  await expect(heading(page)).toContainText('In progress');
  await openInspection(page, 'Harbour');
  await passChecklist(page);
  await field(page, 'Notes').fill('Written in the old form');
  await expect(heading(page)).toContainText('On this device');

  const before = JSON.stringify(await server.api('GET', '/app'));
  const app = JSON.parse(before.replaceAll('"notes"', '"summary"'));
  const [type] = app.types;
  type.fields.find(({ name }: { name: string }) => name === 'summary').required = true;
  type.actions = type.actions.filter(({ name }: { name: string }) => name !== 'start');
  await server.api('PUT', '/app', app);
  await tablet.reconnect(page);

  await expect(page.getByRole('row', { name: 'removed field' })).toContainText('in the old form');
  await expect(option(page, 'Lighting', 'Pass')).toBeChecked();
  await button(page, 'Submit').click();
  await expect(field(page, 'Summary')).toHaveAccessibleDescription('Summary is required.');
  await field(page, 'Summary').fill('Written in the new form');
  await button(page, 'Submit').click();
  await expect(heading(page)).toContainText('Submitted');

  await goTo(page, 'Inbox');
  await expect(page.getByRole('article', { name: 'Quarry' })).toContainText(/no .*action named/);
  await expect(page.getByRole('article', { name: 'Harbour' })).toContainText('in the old form');
  expect((await server.api('GET', jobs.Harbour)).status).toBe('submitted');
});

test('G8: a clash shows both values and their authors, and the user settles it', async ({
  noSignal: page,
  jobs,
  server,
  tablet,
}) => {
  await option(page, 'Lighting', 'Fail').check();
  await save(page);
  await server.api('PATCH', jobs.Harbour, { fields: { lighting: 'Pass' } });

  await tablet.reconnect(page);
  await expect(heading(page)).toContainText('Needs attention');
  await follow(link(page, 'Review'));
  await expect(page.getByRole('row', { name: 'Lighting' })).toHaveText(/Pass\s*by admin\s*Fail/i);
  await expect(page.getByRole('article', { name: 'Harbour' })).toContainText('Ines Duarte');
  await button(page, 'Use mine').click();
  await openInspection(page, 'Harbour');
  await expect(heading(page)).toContainText('Received');
  expect((await server.api('GET', jobs.Harbour)).fields.lighting).toBe('Fail');
});
