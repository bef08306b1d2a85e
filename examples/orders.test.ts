import { expect, test } from 'vitest';
import { pathOf } from '../server/testing/client';
import { startTestServer } from '../server/testing/server';
import app from './testing/orders.json';

test('an app with every kind of action does all that its file says', async () => {
  let now = Date.parse('2027-01-04T12:00:00Z');
  const users = { ann: ['staff'], bob: ['staff'], mia: ['managers'], max: ['staff', 'managers'] };
  const server = await startTestServer({ app, users, now: () => now });
  const [ann, bob, mia, max] = Object.keys(users).map((name) => server.as(name));
  const codeOf = async (client, ...request) => (await client.send(...request)).body.error?.code;
  const tryAction = (client, order, name) =>
    codeOf(client, 'POST', `${pathOf(order)}/actions/${name}`);
  async function submitted(client, price) {
    const order = await client.create('order', { title: 'Pumps', items: [{ price }] });
    return client.act(order, 'submit');
  }
  expect(await server.admin.call('GET', '/app')).toEqual(app);

  // Fields and grants.
  const order = await ann.create('order', {
    title: 'Pumps',
    items: [{ price: 1.5 }, { price: 2 }],
  });
  expect([order.status, order.fields.total, 'margin' in order.fields]).toEqual([
    'draft',
    '3.50',
    false,
  ]);
  expect(await codeOf(ann, 'POST', '/documents/order', { fields: {} })).toBe('invalid');
  expect(await codeOf(mia, 'POST', '/documents/order', { fields: { title: 'x' } })).toBe(
    'forbidden',
  );
  expect(await codeOf(bob, 'GET', pathOf(order))).toBe('not_found');
  await mia.edit(order, { assignee: 'bob', margin: 1 });
  await bob.edit(order, { title: 'Valves' });

  // The trigger.
  const { body } = await ann.send('PATCH', pathOf(order), {
    fields: { items: [{ price: 10001 }] },
  });
  expect(body.error).toEqual({ code: 'vetoed', message: 'Too much: 10001.00' });

  // User actions.
  expect(await tryAction(mia, order, 'approve')).toBe('wrong_status');
  await ann.act(order, 'submit');
  expect(await codeOf(ann, 'DELETE', pathOf(order))).toBe('forbidden');
  expect(await tryAction(ann, order, 'approve')).toBe('forbidden');
  expect((await mia.act(order, 'approve')).fields.approvedAt).toBe('2027-01-04T12:00:00.000Z');

  // The bulk action keeps the condition of the action that it runs.
  const [others, own] = [await submitted(ann, 5), await submitted(max, 5)];
  const bulk = await max.call('POST', '/bulk/order/approveAll', { ids: [others.id, own.id] });
  expect(bulk).toMatchObject({ done: 1, refused: [{ id: own.id, code: 'condition' }] });
  expect(await codeOf(ann, 'POST', '/bulk/order/approveAll', { ids: [own.id] })).toBe('forbidden');

  // The event action.
  await server.admin.call('POST', '/events', { type: 'payment', info: { invoiceId: order.id } });
  await server.queue.idle();
  const paid = await mia.list('order', { filter: 'paid = TRUE' });
  expect(paid.map(({ id }) => id)).toEqual([order.id]);

  // The scheduled action, at 02:30 in Amsterdam.
  const empty = await submitted(ann, 0);
  async function statusesAt(time) {
    now = Date.parse(time);
    await server.settle();
    return [(await mia.read(empty)).status, (await mia.read(own)).status];
  }
  expect(await statusesAt('2027-01-05T01:29:00Z')).toEqual(['submitted', 'submitted']);
  expect(await statusesAt('2027-01-05T01:30:00Z')).toEqual(['draft', 'submitted']);
});

test('in that app a failed approval ends in the error status, from where its owner reopens it', async () => {
  const failing = structuredClone(app);
  failing.types[0].actions[1].rules.push({ rule: 'terminate' });
  const server = await startTestServer({ app: failing, users: { ann: ['staff'] } });
  const ann = server.as('ann');
  const order = await ann.act(await ann.create('order', { title: 'Pumps' }), 'submit');
  expect((await server.admin.send('POST', `${pathOf(order)}/actions/approve`)).status).toBe(422);
  expect(await ann.read(order)).toMatchObject({ status: 'failed', fields: { approvedAt: null } });
  expect((await ann.act(order, 'reopen')).status).toBe('draft');
});
