import { expect, test } from 'vitest';
import { pathOf } from '../testing/client';
import { PASSWORD } from '../testing/server';
import { ordersApp, startOrders, times } from './testing/orders';

const KEY = { 'idempotency-key': 'k1' };
const pumps = { fields: { title: 'Pumps', assignee: 'ann' } };

test.each([
  ['a create', 'ann', 'POST', () => '/documents/order', pumps],
  ['an edit', 'ann', 'PATCH', pathOf, { fields: { items: [{ price: 1 }] } }],
  ['an action', 'ann', 'POST', (order) => `${pathOf(order)}/actions/submit`, {}],
  ['a delete', 'ann', 'DELETE', pathOf, undefined],
  // One row: how many commits more rows take depends on the machine's speed.
  ['an import', 'ann', 'POST', () => '/import/order', 'title\nHose'],
  ['a new user', 'admin', 'POST', () => '/users', { username: 'cy', password: PASSWORD }],
  ['a publication', 'admin', 'PUT', () => '/app', ordersApp()],
])('G2: %s takes effect once, sent ten times and after a restart', async (...row) => {
  const [, caller, method, pathFor, body] = row;
  const [once, often] = [await startOrders(), await startOrders()];
  const senderFor = async (server) => {
    const order = await server.as('ann').create('order', { title: 'First' });
    return () => server.as(caller).send(method, pathFor(order), body, KEY);
  };
  const first = await (await senderFor(once))();
  const resend = await senderFor(often);

  const replies = await times(10, resend);
  await often.restart();
  replies.push(await resend());

  expect(first.status).toBe(200);
  for (const reply of replies) expect([reply.status, reply.body]).toEqual([200, replies[0].body]);
  expect(often.core.committer.head.seq).toBe(once.core.committer.head.seq);
});

test('G2: a refusal is given again, even when the request would now succeed', async () => {
  const server = await startOrders();
  const order = await server.as('ann').create('order', { title: 'Pumps' });
  const approve = () => server.admin.send('POST', `${pathOf(order)}/actions/approve`, {}, KEY);
  const unpublish = () => server.admin.send('PUT', '/app', { format: 1 }, { 'idempotency-key': 2 });

  const [early, stranding] = [await approve(), await unpublish()];
  await server.as('ann').act(order, 'submit');
  expect(await approve()).toMatchObject({ status: 409, body: early.body });
  expect((await server.admin.delete(order)).status).toBe('submitted');
  expect(await unpublish()).toMatchObject({ status: 409, body: stranding.body });
});

test('G2: a key belongs to one user and one request', async () => {
  const server = await startOrders();
  const create = (user, body) => server.as(user).send('POST', '/documents/order', body, KEY);

  const first = await create('ann', pumps);
  const reordered = await create('ann', { fields: { assignee: 'ann', title: 'Pumps' } });
  const other = await create('ann', { fields: { title: 'Hose' } });
  const bobs = await create('bob', pumps);

  expect(reordered.body).toEqual(first.body);
  expect(other).toMatchObject({ status: 409, body: { error: { code: 'conflict' } } });
  expect((await server.admin.list('order')).map(({ id }) => id)).toEqual([
    first.body.id,
    bobs.body.id,
  ]);
});

test('a receipt is written only for a key, and keeps no trace of a secret', async () => {
  const [server, twin] = [await startOrders(), await startOrders()];
  const receipts = ({ core }) => core.database.reader.all('SELECT * FROM receipts');
  await server.as('ann').create('order', pumps.fields);
  expect(await receipts(server)).toEqual([]);

  await server.admin.send('POST', '/users', { username: 'cy', password: 'one secret' }, KEY);
  await twin.admin.send('POST', '/users', { username: 'cy', password: 'another one' }, KEY);
  expect((await receipts(server))[0].fingerprint).toBe((await receipts(twin))[0].fingerprint);

  const makeToken = () => server.as('ann').send('POST', '/tokens', { name: 'ERP' }, KEY);
  const { token, ...rest } = (await makeToken()).body;
  expect((await makeToken()).body).toEqual(rest);
  expect(JSON.stringify(await receipts(server))).not.toContain(token);
});

test('G4: of many approvals of one order, one wins', async () => {
  const server = await startOrders();
  const order = await server.as('ann').create('order', { title: 'Pumps' });
  await server.as('ann').act(order, 'submit');

  const replies = await times(10, (index) =>
    server.as(index % 2 ? 'max' : 'mia').send('POST', `${pathOf(order)}/actions/approve`),
  );
  const outcomes = replies.map(({ body }) => body.error?.code ?? 'won').sort();
  expect(outcomes).toEqual(['won', ...Array(9).fill('wrong_status')]);
  expect(await server.admin.history(order)).toHaveLength(3);
});

test('G4: of many claims on a unique value, one wins', async () => {
  const server = await startOrders(({ fields }) => (fields[0].unique = true));
  const replies = await times(20, () => server.as('ann').send('POST', '/documents/order', pumps));

  expect(replies.map(({ status }) => status).sort()).toEqual([200, ...Array(19).fill(422)]);
  expect(await server.admin.list('order')).toHaveLength(1);
});

test('G4: a hot document loses no update, and no caller sees a retry', async () => {
  const server = await startOrders(({ fields, actions }) => {
    fields.push({ name: 'taps', type: 'integer', default: 0 });
    const rules = [{ rule: 'setField', field: 'taps', value: 'F["taps"] + 1' }];
    actions.push({ name: 'tap', from: { draft: ['owner'] }, rules });
  });
  const order = await server.as('ann').create('order', { title: 'Pumps' });

  const documents = await times(100, () => server.as('ann').act(order, 'tap'));
  expect(new Set(documents.map(({ fields }) => fields.taps)).size).toBe(100);
  expect(await server.admin.read(order)).toMatchObject({ version: 101, fields: { taps: 100 } });
});

test('G9: an action is refused if a value that its caller saw has changed', async () => {
  const server = await startOrders();
  const [ann, max] = [server.as('ann'), server.as('max')];
  const order = await ann.create('order', { title: 'Pumps' });
  await max.edit(order, { margin: '5' });
  const seen = await ann.act(order, 'submit', { seenVersion: order.version });
  await server.admin.edit(order, { title: 'Yachts' });

  const approve = (seenVersion) =>
    max.send('POST', `${pathOf(order)}/actions/approve`, { seenVersion });
  const changes = [{ field: 'title', old: 'Pumps', new: 'Yachts', by: 'admin' }];
  expect(await approve(seen.version)).toMatchObject({
    status: 409,
    body: { error: { code: 'stale', changes } },
  });
  expect(await approve(seen.version + 2)).toMatchObject({ body: { error: { code: 'stale' } } });
  expect((await max.read(order)).status).toBe('submitted');
  expect((await approve(seen.version + 1)).status).toBe(200);
});
