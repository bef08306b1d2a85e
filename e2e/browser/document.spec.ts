import { expect } from '@playwright/test';
import { check } from './testing/accessibility';
import { test } from './testing/orders';
import { button, field, follow, goTo, heading, link, save } from './testing/screens';

test('G1: comments written offline wait for no other work, and none is lost', async ({
  orders,
  server,
  tablet,
}) => {
  const page = await tablet.signIn('olga');
  await tablet.disconnect(page);
  await page.goto(orders.Bolts);
  await button(page, 'Approve').click();
  await follow(link(page, 'Comments'));
  await field(page, 'Your comment').fill('Zinc, not');
  await page.reload();
  await expect(field(page, 'Your comment')).toHaveValue('Zinc, not');
  await field(page, 'Your comment').fill('Zinc, not steel');
  await button(page, 'Post comment').click();
  await expect(page.getByRole('list', { name: 'Comments' })).toContainText('Not sent yet');
  await expect(field(page, 'Your comment')).toBeEmpty();
  await check(page, 'comments');
  await page.goto(`${orders.Fuses}?tab=comments`);
  await field(page, 'Your comment').fill('Slow ones, please');
  await button(page, 'Post comment').click();
  await expect(field(page, 'Your comment')).toBeEmpty();

  await server.api('PATCH', orders.Bolts, { fields: { amount: 60 } });
  await server.api('DELETE', orders.Fuses, {});
  await tablet.reconnect(page);
  const { comments } = await server.api('GET', `${orders.Bolts}/comments`);
  expect(comments).toMatchObject([{ by: 'olga', text: 'Zinc, not steel' }]);
  await goTo(page, 'Inbox');
  await expect(page.getByRole('article', { name: 'Fuses' })).toContainText('Slow ones, please');

  await test.step('G9: the stale approval shows what changed, and goes again in one tap', async () => {
    const entry = page.getByRole('article', { name: 'Bolts' });
    await expect(entry.getByRole('table')).toContainText('Changed by others');
    await expect(entry.getByRole('row', { name: 'Amount 50 60' })).toBeVisible();
    await button(entry, 'Try again').click();
    await expect.poll(async () => (await server.api('GET', orders.Bolts)).status).toBe('approved');
    await expect(entry).toHaveCount(0);
  });
});

test.describe(() => {
  test.use({ timezoneId: 'Asia/Kolkata' });

  test('a time is typed in the device’s zone, and an action opens a page', async ({
    orders,
    server,
    desk,
  }) => {
    const page = await desk('olga');
    await page.goto(orders.Cable);
    await field(page, 'Delivery').fill('2027-04-03T09:00');
    await save(page);
    await expect(heading(page)).toContainText('Received');
    expect((await server.api('GET', orders.Cable)).fields.delivery).toBe(
      '2027-04-03T03:30:00.000Z',
    );
    await expect(field(page, 'Delivery')).toHaveValue('2027-04-03T09:00');
    await button(page, 'Show inbox').click();
    await expect(heading(page)).toContainText('Inbox');
  });
});

test('G1: a date that does not exist is pointed out, and erases nothing', async ({
  orders,
  server,
  desk,
}) => {
  await server.api('PATCH', orders.Cable, { fields: { delivery: '2027-01-31T12:00:00Z' } });
  const page = await desk('olga');
  await page.goto(orders.Cable);
  const delivery = field(page, 'Delivery');
  await delivery.focus();
  await page.keyboard.type('0231');
  await field(page, 'Title').fill(' Cable, 20 m ');
  await button(page, 'Save').click();
  await expect(delivery).toHaveAccessibleDescription(/incomplete, or does not exist/);

  await delivery.fill('2027-02-28T12:00');
  await save(page);
  await expect(heading(page)).toContainText('Received');
  const { fields } = await server.api('GET', orders.Cable);
  expect(fields).toMatchObject({
    title: 'Cable, 20 m',
    delivery: expect.stringMatching(/^2027-02/),
  });
});

test('the service worker shows a push', async ({ orders, tablet }) => {
  await tablet.context.grantPermissions(['notifications']);
  const page = await tablet.signIn('olga');
  await goTo(page, 'Account');
  await expect(page.getByRole('switch')).not.toBeChecked();

  const browser = await tablet.context.newCDPSession(page);
  const registered = new Promise<string>((resolve) => {
    browser.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [first] }) => {
      if (first) resolve(first.registrationId);
    });
  });
  await browser.send('ServiceWorker.enable');
  await browser.send('ServiceWorker.deliverPushMessage', {
    origin: tablet.network.url,
    registrationId: await registered,
    data: JSON.stringify({ tag: '1', title: 'Due today', body: 'Bolts', link: orders.Bolts }),
  });
  const shown = () =>
    page.evaluate(async () => {
      const all = await (await navigator.serviceWorker.ready).getNotifications();
      return all.map(({ title, body, data }) => [title, body, data]);
    });
  await expect.poll(shown).toEqual([['Due today', 'Bolts', orders.Bolts]]);
});

test('the success of one action is not left standing beside the refusal of the next', async ({
  server,
  desk,
}) => {
  await server.setUp('purchasing');
  const fields = { name: 'Tools', amount: 1000 };
  const budget = (await server.api('POST', '/documents/budget', { fields })).id;
  const { types, ...app } = await server.api('GET', '/app');
  delete types[0].actions.find(({ name }) => name === 'approve').condition;
  await server.api('PUT', '/app', { ...app, types });
  for (const title of ['Drill', 'Saw']) {
    const fields = { title, budget, items: [{ description: title, price: 600 }] };
    const { id } = await server.api('POST', '/documents/purchase', { fields });
    await server.api('POST', `/documents/purchase/${id}/actions/submit`, {});
  }
  const page = await desk('admin');
  async function approve(title) {
    await goTo(page, 'Purchases');
    await follow(link(page, title));
    await button(page, 'Approve').click();
  }
  await approve('Drill');
  await expect(page.getByRole('log')).toContainText('is approved');
  await approve('Saw');
  await expect(page.getByText('has only €400.00 left')).toBeVisible();
  // Read once, since a message also goes by itself after a while.
  expect(await page.getByRole('log').textContent()).not.toContain('is approved');
});

test('a long history shows its newest entries, and the rest on request', async ({
  orders,
  server,
  tablet,
}) => {
  for (let amount = 101; amount <= 160; amount += 1) {
    await server.api('PATCH', orders.Bolts, { fields: { amount } });
  }
  const page = await tablet.signIn('olga');
  await page.goto(`${orders.Bolts}?tab=history`);
  const entries = page.getByRole('main').getByRole('heading', { name: /^(Edited|Created) · / });
  await expect(entries).toHaveCount(50);
  await expect(page.getByRole('row', { name: 'Amount 159 160' })).toBeVisible();
  await button(page, 'Show more of 61').click();
  await expect(entries).toHaveCount(61);
  await expect(entries.last()).toContainText('Created');
  await expect(button(page, 'Show more of 61')).toHaveCount(0);
});
