import { beforeAll, describe, expect, test } from 'vitest';
import { pathOf } from '../testing/client';
import { openTestServer } from '../testing/server';
import { fromDevice, ordersApp, startOrders, USERS } from './testing/orders';

/** Hides a text field and a column from owners, beside the margin. */
function withMoreHidden({ fields, accessGroups }) {
  fields.push({ name: 'remark', type: 'text' });
  fields.find(({ name }) => name === 'items').fields.push({ name: 'cost', type: 'decimal' });
  for (const grant of accessGroups[0].grants) grant.except = ['margin', 'remark', 'items.cost'];
}

describe('G6: two worlds that differ only in what is hidden look the same', () => {
  const worlds = [];

  beforeAll(async () => {
    for (const margins of [
      ['111', '222'],
      ['999', '5'],
    ]) {
      const app = ordersApp();
      withMoreHidden(app.types[0]);
      const server = await openTestServer({ app, users: USERS, now: () => 0 });
      const orders = [];
      for (const [index, margin] of margins.entries()) {
        const items = [{ _id: 'a', price: '1' }];
        const order = await server.as('ann').create('order', { title: `No ${index}`, items });
        const hidden = { margin, remark: `note ${margin}`, items: [{ _id: 'a', cost: margin }] };
        orders.push(await server.admin.edit(order, hidden));
      }
      if (worlds.length > 0) await server.as('bob').create('order', { title: 'No 2' });
      worlds.push({ server, orders });
    }
    return () => Promise.all(worlds.map(({ server }) => server.close()));
  });

  async function seenBy(user, method, path, body) {
    const seen = [];
    for (const { server, orders } of worlds) {
      const reply = await server
        .as(user)
        .send(method, path.replace('ORDER', pathOf(orders[0])), body);
      const { next, ...rest } = reply.body;
      const text = JSON.stringify([reply.status, rest, Buffer.from(next ?? '', 'base64url') + '']);
      seen.push(orders.reduce((all, { id }, index) => all.replaceAll(id, `#${index}`), text));
    }
    return seen;
  }

  test.each([
    ['GET', 'ORDER'],
    ['GET', 'ORDER?meta=true'],
    ['GET', 'ORDER/history'],
    ['GET', '/documents/order?count=true&meta=true'],
    ['GET', '/documents/order?count=true&filter=margin > 500'],
    ['GET', '/documents/order?count=true&filter=NOT (margin = 111)'],
    ['GET', '/documents/order?count=true&filter=margin > total'],
    ['GET', '/documents/order?sort=-margin'],
    ['GET', '/documents/order?sort=margin&limit=1'],
    ['GET', '/documents/order?count=true&search=999'],
    ['PATCH', 'ORDER', { fields: { margin: '111' } }],
    ['PATCH', 'ORDER', { fields: { margin: '111' }, base: { margin: '111' } }],
    ['PATCH', 'ORDER', { fields: { items: [{ _id: 'a', cost: '111' }] } }],
    ['POST', '/import/order?key=margin', 'margin\n111'],
  ])('%s %s %j', async (method, path, body?) => {
    const [first, second] = await seenBy('ann', method, path, body);
    expect(first).toBe(second);
    if (method !== 'GET') return;
    expect(first).toMatch(/^\[200/);
    const [one, other] = await seenBy('admin', method, path, body);
    expect(one).not.toBe(other);
  });
});

test('G6: a hidden document is answered exactly as a missing one', async () => {
  const server = await startOrders();
  const order = await server.as('ann').create('order', { title: 'Pumps' });
  const hidden = await server.as('bob').send('GET', pathOf(order));
  const missing = await server.as('bob').send('GET', pathOf({ ...order, id: 'none' }));
  expect([hidden.status, hidden.body]).toEqual([missing.status, missing.body]);
});

test('G6: history names no device, and follows present rights', async () => {
  const server = await startOrders();
  const order = await server.as('ann').create('order', { title: 'Pumps', assignee: 'bob' });
  await fromDevice(server, 'ann', { kind: 'edit', document: order.id, fields: { title: 'Hose' } });

  const entries = await server.as('bob').history(order);
  expect(entries).toHaveLength(2);
  expect(JSON.stringify(entries)).not.toContain('tablet-7');
  await server.as('ann').edit(order, { assignee: null });
  expect((await server.as('bob').send('GET', `${pathOf(order)}/history`)).status).toBe(404);
});

test('G6, G11: a removed field stays in history for those who could see it', async () => {
  const server = await startOrders(withMoreHidden);
  const order = await server.as('ann').create('order', { title: 'Pumps' });
  await server.admin.edit(order, { remark: 'Slow payer', items: [{ _id: 'a', cost: '7' }] });
  await server.admin.publish(ordersApp());

  const historyFor = (user) => server.as(user).call('GET', `${pathOf(order)}/history`);
  const { entries, labels } = await historyFor('max');
  expect(labels).toEqual({ remark: 'Remark', 'items.cost': 'Cost' });
  expect(entries[1].changes).toMatchObject([
    { field: 'items', new: { cost: '7.00' } },
    { field: 'remark', new: 'Slow payer' },
  ]);
  expect(JSON.stringify(await historyFor('ann'))).not.toMatch(/remark|payer|cost/i);
});

test('a parameter left blank counts as left out', async () => {
  const { admin } = await startOrders();
  await admin.create('order', { title: 'Pumps' });
  const orders = await admin.send('GET', '/documents/order?filter=&sort=&limit=&cursor=&count=');
  expect(orders).toMatchObject({ status: 200, body: { documents: [{ version: 1 }] } });
  expect(await admin.send('GET', '/runs?state=')).toMatchObject({ status: 200 });
});
