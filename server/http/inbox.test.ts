import { expect, test } from 'vitest';
import { inboxAnswer } from './answers';
import { fromDevice, startOrders } from './testing/orders';

const inboxOf = async (client) => inboxAnswer.parse(await client.call('GET', '/inbox')).entries;

test('G1: a colleague applies refused work, once, and only what its author changed', async () => {
  const server = await startOrders();
  const [ann, bob] = [server.as('ann'), server.as('bob')];
  const items = [
    { _id: 'a', price: '1.00' },
    { _id: 'b', price: '2.00' },
  ];
  const order = await ann.create('order', { title: 'Pumps', assignee: 'bob', items });
  await ann.edit(order, {
    assignee: null,
    title: 'Hose',
    items: [items[0], { _id: 'b', price: 9 }],
  });
  const id = await fromDevice(server, 'bob', {
    kind: 'edit',
    document: order.id,
    fields: { title: 'Big pumps', items: [{ _id: 'a', price: '5.00' }, items[1]] },
    base: { title: 'Pumps', items },
  });

  expect(await inboxOf(ann)).toMatchObject([{ id, user: 'bob', document: { id: order.id } }]);
  expect(await inboxOf(bob)).toEqual([]);
  expect(await inboxOf(server.as('max'))).toEqual([]);
  expect((await server.as('max').send('POST', `/inbox/${id}/apply`)).status).toBe(404);
  expect((await server.as('max').send('POST', `/inbox/${id}/discard`)).status).toBe(404);
  expect((await bob.send('POST', `/inbox/${id}/apply`)).status).toBe(404);

  const { document } = await ann.call('POST', `/inbox/${id}/apply`);
  expect(document.fields).toMatchObject({ title: 'Big pumps', total: '14.00' });
  expect((await ann.history(order)).at(-1).user).toBe('ann');
  expect(await inboxOf(ann)).toEqual([]);
  expect((await ann.send('POST', `/inbox/${id}/apply`)).status).toBe(409);
});

test('G1: a refused create is applied under its id, or stays if that fails too', async () => {
  const server = await startOrders();
  const { admin } = server;
  const create = (document, fields) =>
    fromDevice(server, 'max', { kind: 'create', document, fields });
  const [sound, faulty] = [await create('one', { title: 'Pumps' }), await create('two', {})];

  await admin.call('POST', `/inbox/${sound}/apply`);
  expect((await admin.send('POST', `/inbox/${faulty}/apply`)).status).toBe(422);
  expect(await inboxOf(admin)).toMatchObject([{ id: faulty }]);

  await admin.call('POST', `/inbox/${faulty}/discard`);
  expect(await inboxOf(admin)).toEqual([]);
  expect(await admin.list('order')).toMatchObject([{ id: 'one', fields: { title: 'Pumps' } }]);
});

test('G6: an entry shows a colleague nothing that only its author may see', async () => {
  const server = await startOrders();
  const order = await server.as('mia').create('order', { title: 'Pumps', assignee: 'ann' });
  await server.admin.edit(order, { margin: '4242' });
  const id = await fromDevice(server, 'mia', {
    kind: 'act',
    action: 'submit',
    document: order.id,
    seenVersion: 1,
    title: 'Pumps at a margin of 4242',
    fields: { title: 'Hose' },
    base: { title: 'Pumps', margin: '4242' },
  });

  const [whole] = await inboxOf(server.admin);
  expect(whole.problem).toMatchObject({ code: 'stale', changes: [{ field: 'margin' }] });
  const entries = await inboxOf(server.as('ann'));
  expect(entries).toMatchObject([{ id, command: { fields: { title: 'Hose' } } }]);
  expect(JSON.stringify(entries)).not.toMatch(/margin|4242\./i);
});

test('G8: applying a clash puts in the value that lost', async () => {
  const server = await startOrders();
  const order = await server.as('ann').create('order', { title: 'Pumps', assignee: 'bob' });
  await server.as('ann').edit(order, { title: 'Hose' });
  const edit = { fields: { title: 'Valve' }, base: { title: 'Pumps' } };
  const id = await fromDevice(server, 'bob', { kind: 'edit', document: order.id, ...edit });

  const [{ clashes }] = await inboxOf(server.as('ann'));
  expect(clashes).toEqual([{ field: 'title', mine: 'Valve', theirs: 'Hose', by: 'ann' }]);
  await server.as('ann').call('POST', `/inbox/${id}/apply`);
  expect((await server.admin.read(order)).fields.title).toBe('Valve');
});
