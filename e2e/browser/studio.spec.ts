import { expect } from '@playwright/test';
import { check } from './testing/accessibility';
import { canvas, label, line, permissions, shape } from './testing/canvas';
import { test } from './testing/fixtures';
import { draftState } from './testing/rules';
import { button, field, follow, goTo, heading, link, signIn } from './testing/screens';
import { PASSWORD } from './testing/server';
import * as tutorial from './testing/tutorial';

test('two admins build a workflow, one partly offline, and a field user runs it', async ({
  desk,
  server,
  tablet,
}) => {
  await server.setUp(null);
  const addUser = (user: object) => server.api('POST', '/users', { ...user, password: PASSWORD });
  await addUser({ username: 'bea', displayName: 'Bea Lind', admin: true });
  const [ann, bea] = [await desk('admin'), await tablet.signIn('bea')];
  for (const page of [ann, bea]) await page.goto('/studio');

  await tutorial.addType(ann);
  await tutorial.addFields(ann);
  await tutorial.addStatuses(ann);
  await check(ann, 'canvas');

  await test.step('they see each other', async () => {
    await follow(link(bea, 'Repair'));
    await tutorial.openTab(bea, 'Workflow');
    await shape(bea, 'Status Fixed').click();
    await expect(canvas(ann).getByRole('img', { name: 'Pointer of Bea Lind' })).toBeVisible();
    await expect(shape(ann, 'Status Fixed').getByRole('img', { name: 'Bea Lind' })).toBeVisible();
    await canvas(ann).hover();
    await expect(canvas(bea).getByRole('img', { name: /^Pointer of/ })).toBeVisible();
    await check(bea, 'status pane');
  });

  await test.step('one works offline, by keyboard', async () => {
    tablet.network.set('down');
    await expect(draftState(bea)).toHaveText('On this device');
    await button(bea, 'Add user action').press('Enter');
    await label(bea, 'Reopen');
    await field(bea, 'Starts from').press('ArrowDown');
    await expect(line(bea, 'Open to Reopen')).toBeAttached();
    await field(bea, 'Starts from').press('f');
    await button(bea, 'Disconnect Open').press('Enter');
    await field(bea, 'Leads to').press('o');
    await expect(line(bea, 'Reopen to Open')).toBeAttached();
    await expect(draftState(bea)).toHaveText('On this device');
    await bea.reload();
    await expect(line(bea, 'Reopen to Open')).toBeAttached();
  });

  await tutorial.addAction(ann);
  await check(ann, 'action pane');
  await tutorial.addCrew(ann);
  await tutorial.allowCrew(ann);
  await tutorial.addRule(ann);
  await check(ann, 'rules');
  await tutorial.runTest(ann);
  await expect(shape(ann, 'Status Fixed').locator('[data-light=passed]')).toBeVisible();
  await expect(shape(ann, 'User action Reopen')).toHaveCount(0);
  await check(ann, 'test');

  tablet.network.set('up');
  await expect(shape(bea, 'User action Fix')).toBeVisible();
  await field(bea, 'Who may, in Fixed').getByLabel('Crew').press('Space');
  await expect(permissions(ann, 'Fixed to Reopen')).toHaveText('Crew');
  await tutorial.publish(ann);

  await addUser({ username: 'tom', groups: ['technicians'] });
  const tom = await desk('tom');
  await goTo(tom, 'Repairs');
  await follow(link(tom, 'New repair'));
  await field(tom, 'Problem').fill('Leaking tap');
  await button(tom, 'Save').click();
  await button(tom, 'Fix').click();
  await expect(heading(tom)).toContainText('Fixed');
  await expect(field(tom, 'Fixed on')).toHaveText(/\d{4}/);
  await expect(shape(bea, 'Status Fixed')).toContainText('1 document');
  await button(tom, 'Reopen').click();
  await expect(shape(bea, 'Status Open')).toContainText('1 document');
});

test.describe('without the service worker', () => {
  test.use({ serviceWorkers: 'block' });

  test('the field app fetches none of the studio', async ({ jobs, page, server }) => {
    const bodies: Promise<string>[] = [];
    page.on('response', (response) => {
      if (/\.(js|css)$/.test(response.url())) bodies.push(response.text());
    });
    const signs = ['svelte-flow', 'cm-editor', 'docket-draft:'];
    const found = async () => {
      const loaded = (await Promise.all(bodies)).join();
      return signs.filter((sign) => loaded.includes(sign));
    };

    await page.goto(server.url + jobs.Harbour);
    await signIn(page, 'admin');
    await expect(field(page, 'Notes')).toBeVisible();
    await goTo(page, 'Inspections');
    await link(page, 'Quarry').waitFor();
    expect(await found()).toEqual([]);

    await goTo(page, 'Studio');
    await page.getByRole('heading', { name: 'Inspection', exact: true }).click();
    await shape(page, 'User action Submit').click();
    await expect.poll(found).toEqual(signs);
  });
});
