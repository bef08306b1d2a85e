import { expect } from '@playwright/test';
import { test } from './testing/fixtures';
import { button, field, pick } from './testing/screens';
import { enterStudio, EVE, open } from './testing/studio';

// What an admin is about to press stays what it was, whatever they or a colleague have just changed.

test('neither a member nor a deleted group makes way for another', async ({ server, desk }) => {
  await server.setUp();
  await server.api('POST', '/users', EVE);
  const [page, eve] = [
    await enterStudio(await desk('admin')),
    await enterStudio(await desk('eve')),
  ];
  for (const each of [page, eve]) {
    await open(each, 'Inspection', 'Statuses & Permissions');
    await each.getByRole('button', { name: /^Reviewer/ }).click();
  }

  await pick(eve, 'Add one user', 'Eve Laurent');
  const member = eve.getByRole('checkbox', { name: 'Eve Laurent' });
  await member.uncheck();
  await member.check();

  await button(page, 'Rename or delete the group').click();
  await button(page, 'Delete access group').click();
  await expect(eve.getByText('This access group has been deleted')).toBeVisible();
  await expect(eve.getByRole('checkbox')).toHaveCount(0);
});

test('an option that two admins reword shows twice, and keeps the focus', async ({
  server,
  tablet,
  desk,
}) => {
  await server.setUp();
  await server.api('POST', '/users', EVE);
  const eve = await enterStudio(await tablet.signIn('eve'));
  tablet.network.set('down');
  await eve.reload();
  await expect(eve.getByText('You are offline.')).toBeVisible();
  const page = await enterStudio(await desk('admin'));
  for (const [each, label] of [
    [eve, 'Poor'],
    [page, 'Bad'],
  ] as const) {
    await open(each, 'Inspection', 'Fields');
    await each.getByRole('button', { name: /^Lighting/ }).click();
    await field(each, 'Option 2').fill(label);
    await each.keyboard.press('Tab');
    await expect(button(each, `Remove ${label}`)).toBeFocused();
  }

  tablet.network.set('up');
  await expect(page.getByRole('button', { name: /^Remove (Bad|Poor)$/ })).toHaveCount(2);
  await button(page, 'Remove Poor').click();
  await expect(button(eve, 'Remove Poor')).toBeHidden();
  await expect(button(eve, 'Remove Bad')).toBeVisible();

  await field(eve, 'New option').fill('Dim');
  await eve.keyboard.press('Enter');
  await field(eve, 'Option 4').fill('Dark');
  await eve.keyboard.press('Tab');
  await expect(button(eve, 'Remove Dark')).toBeFocused();
});
