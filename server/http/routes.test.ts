import { beforeAll, describe, expect, test, vi } from 'vitest';
import { Client, pathOf } from '../testing/client';
import { openTestServer, PASSWORD, startTestServer, type TestServer } from '../testing/server';
import * as answers from './answers';
import { ordersApp, startOrders, USERS } from './testing/orders';

describe('a refused request changes nothing', () => {
  let server: TestServer;
  const places: Record<string, string> = {};

  beforeAll(async () => {
    server = await openTestServer({
      app: ordersApp(),
      users: USERS,
      limits: { documentBytes: 2_000, lines: 3 },
    });
    for (const [name, owner] of Object.entries({ DRAFT: 'ann', SENT: 'ann', MIAS: 'mia' })) {
      const order = await server.as(owner).create('order', { title: name });
      if (name !== 'DRAFT') await server.as(owner).act(order, 'submit');
      places[name] = pathOf(order);
    }
    places.ID = places.DRAFT.split('/').at(-1);
    return server.close;
  });

  const fields = (values) => ({ fields: values });
  const user = { username: 'new', password: PASSWORD };

  // prettier-ignore
  test.each([
    ['nobody', 'GET /documents/order', 401, 'unauthorized'],
    ['nobody', 'POST /documents/order', 401, 'unauthorized', fields({ title: 'A' })],
    ['forger', 'GET DRAFT', 401, 'unauthorized'],
    ['nobody', 'POST /login', 401, 'unauthorized', { username: 'ann', password: 'not the one' }],
    ['nobody', 'POST /login', 422, 'invalid', { username: 'ann' }, 'password'],
    ['nobody', 'POST /login', 422, 'invalid', '{"username": '],
    ['nobody', 'POST /setup', 403, 'forbidden', { token: '', password: PASSWORD }],
    ['nobody', 'GET /nothing', 404, 'not_found'],
    ['nobody', 'POST /health', 404, 'not_found'],
    ['nobody', 'GET /documents/%zz', 422, 'invalid'],
    ['ann', 'GET /app', 403, 'forbidden'],
    ['ann', 'PUT /app', 403, 'forbidden', { format: 1 }],
    ['ann', 'GET /app/versions', 403, 'forbidden'],
    ['ann', 'GET /app/versions/1', 403, 'forbidden'],
    ['ann', 'POST /samples/inspections', 403, 'forbidden'],
    ['ann', 'GET /users', 403, 'forbidden'],
    ['ann', 'POST /users', 403, 'forbidden', user],
    ['ann', 'PATCH /users/ann', 403, 'forbidden', { admin: true }],
    ['ann', 'PUT /me/password', 422, 'invalid', { current: 'no', password: PASSWORD }, 'current'],
    ['ann', 'DELETE /tokens/none', 404, 'not_found'],
    ['admin', 'POST /users', 409, 'conflict', { ...user, username: 'ANN' }, 'username'],
    ['admin', 'POST /users', 422, 'invalid', { ...user, password: 'short' }, 'password'],
    ['admin', 'POST /users', 422, 'invalid', { ...user, username: 'a b' }, 'username'],
    ['admin', 'POST /users', 422, 'invalid', { ...user, role: 'boss' }],
    ['admin', 'PATCH /users/nobody', 404, 'not_found', {}],
    ['admin', 'PATCH /users/admin', 409, 'conflict', { admin: false }, 'admin'],
    ['admin', 'PATCH /users/admin', 409, 'conflict', { active: false }, 'active'],
    ['admin', 'PUT /app', 422, 'invalid', { ...ordersApp(), colour: 'red' }],
    ['admin', 'PUT /app', 422, 'invalid'],
    ['admin', 'PUT /app', 409, 'conflict', { format: 1 }, 'types.order'],
    ['admin', 'GET /app/versions/9', 404, 'not_found'],
    ['admin', 'POST /samples/inspections', 409, 'conflict'],
    ['admin', 'POST /samples/constructor', 404, 'not_found'],
    ['ann', 'GET /documents/invoice', 404, 'not_found'],
    ['ann', 'POST /documents/invoice', 404, 'not_found', fields({})],
    ['ann', 'GET /documents/invoice/ID', 404, 'not_found'],
    ['max', 'POST /documents/order', 403, 'forbidden', fields({ title: 'A' })],
    ['ann', 'POST /documents/order', 422, 'invalid', undefined, 'title'],
    ['ann', 'POST /documents/order', 422, 'invalid', { title: 'A' }],
    ['ann', 'POST /documents/order', 422, 'invalid', 'null', 'title'],
    ['ann', 'POST /documents/order', 422, 'invalid', '{"fields":{"__proto__":{"title":"A"}}}'],
    ['ann', 'POST /documents/order', 422, 'invalid', fields({ title: 'A', hue: 1 }), 'hue'],
    ['ann', 'POST /documents/order', 403, 'forbidden', fields({ title: 'A', margin: 1 }), 'margin'],
    ['ann', 'POST /documents/order', 422, 'vetoed', fields({ title: 'A', items: [{ price: 10001 }] })],
    ['ann', 'POST /documents/order', 413, 'too_large', fields({ title: 'A'.repeat(2_001) })],
    ['ann', 'PATCH DRAFT', 413, 'too_large', fields({ items: [{}, {}, {}, {}] }), 'items'],
    ['ann', 'PATCH DRAFT', 422, 'invalid', fields({ assignee: 'nobody' }), 'assignee'],
    ['ann', 'PATCH DRAFT', 409, 'conflict', { fields: { title: 'B', assignee: 'bob' }, base: { title: 'A' } }, 'title'],
    ['ann', 'PATCH SENT', 403, 'forbidden', fields({ title: 'B' }), 'title'],
    ['ann', 'DELETE SENT', 403, 'forbidden'],
    ['bob', 'GET DRAFT', 404, 'not_found'],
    ['bob', 'GET DRAFT/history', 404, 'not_found'],
    ['bob', 'PATCH DRAFT', 404, 'not_found', fields({ title: 'B' })],
    ['bob', 'DELETE DRAFT', 404, 'not_found'],
    ['bob', 'POST DRAFT/actions/submit', 404, 'not_found'],
    ['ann', 'POST DRAFT/actions/dance', 404, 'not_found'],
    ['ann', 'POST SENT/actions/approve', 403, 'forbidden'],
    ['max', 'POST DRAFT/actions/approve', 409, 'wrong_status'],
    ['admin', 'POST DRAFT/actions/approve', 409, 'wrong_status'],
    ['mia', 'POST MIAS/actions/approve', 422, 'condition', fields({ margin: '1' })],
    ['ann', 'GET /documents/order?limit=1001', 422, 'invalid', undefined, 'limit'],
    ['ann', 'GET /documents/order?filtr=paid', 422, 'invalid'],
    ['ann', 'GET /documents/order?filter=total >', 422, 'invalid', undefined, 'filter'],
    ['ann', 'GET /documents/order?filter=hue = 1', 422, 'invalid', undefined, 'filter'],
    ['ann', 'GET /documents/order?filter=title = {{SECRET["a"]}}', 422, 'invalid', undefined, 'filter'],
    ['ann', 'GET /documents/order?sort=items', 422, 'invalid', undefined, 'sort'],
    ['ann', 'GET /documents/order?cursor=abc', 422, 'invalid', undefined, 'cursor'],
    ['ann', 'POST /inbox/none/apply', 404, 'not_found'],
  ])('%s: %s is %i %s', async (caller, call, status, code, body?, field?) => {
    const strangers = { nobody: server.anonymous, forger: new Client(server.url, 'docket_x') };
    const [, method, path] = /^(\w+) (.*)$/.exec(call);
    const before = server.core.committer.head;

    const address = path.replace(/DRAFT|SENT|MIAS|ID/, (name) => places[name]);
    const reply = await (strangers[caller] ?? server.as(caller)).send(method, address, body);

    expect(reply).toMatchObject({ status, body: { error: { code, ...(field && { field }) } } });
    expect(answers.errorAnswer.parse(reply.body)).toEqual(reply.body);
    expect(server.core.committer.head).toEqual(before);
  });
});

test('an order goes from draft to approved', async () => {
  const server = await startOrders(undefined, { now: () => Date.parse('2027-04-03T08:00:00Z') });
  const [ann, max] = [server.as('ann'), server.as('max')];

  const order = await ann.create('order', { title: 'Pumps', items: [{ price: 1.5 }] });
  expect(order).toEqual({
    id: expect.stringMatching(/^[\da-f]{8}-[\da-f]{4}-7/),
    type: 'order',
    status: 'draft',
    version: 1,
    fields: {
      title: 'Pumps',
      assignee: null,
      approvedAt: null,
      paid: null,
      items: [{ _id: expect.any(String), price: '1.50' }],
      total: '1.50',
    },
  });
  expect(await ann.read(order)).toEqual(order);
  await ann.act(order, 'submit', { fields: { title: 'Two pumps' } });

  const emptyJson = ['', { 'content-type': 'application/json' }] as const;
  const { body } = await max.send('POST', `${pathOf(order)}/actions/approve`, ...emptyJson);
  expect(answers.actionAnswer.parse(body)).toMatchObject({
    document: { status: 'approved', fields: { approvedAt: '2027-04-03T08:00:00.000Z' } },
    messages: [],
  });

  const history = await ann.call('GET', `${pathOf(order)}/history`);
  expect(answers.historyAnswer.parse(history)).toEqual(history);
  expect(history.entries).toMatchObject([
    { version: 1, kind: 'create', user: 'ann' },
    { version: 2, action: 'submit', changes: [{ field: 'title', old: 'Pumps', new: 'Two pumps' }] },
    { version: 3, user: 'max', status: { old: 'submitted', new: 'approved' } },
  ]);
  expect(await ann.call('GET', `${pathOf(order)}?meta=true`)).toMatchObject({ createdBy: 'ann' });
});

test('a deleted document is answered as it was, and its history stays for admins', async () => {
  const server = await startOrders();
  const ann = server.as('ann');
  const order = await ann.create('order', { title: 'Pumps' });

  expect(await ann.delete(order)).toEqual(order);
  expect((await server.admin.send('GET', pathOf(order))).status).toBe(404);
  expect((await ann.send('GET', `${pathOf(order)}/history`)).status).toBe(404);
  expect(await server.admin.history(order)).toMatchObject([{ kind: 'create' }, { kind: 'delete' }]);
});

test('an unanswered question and a failed action are both 422', async () => {
  const server = await startOrders(({ actions }) =>
    actions[1].rules.push(
      { rule: 'confirmDialog', message: 'Sure?' },
      { rule: 'terminate', message: 'No budget.' },
    ),
  );
  const order = await server.as('ann').create('order', { title: 'Pumps' });
  await server.as('ann').act(order, 'submit');
  const approve = (body?) =>
    server.as('max').send('POST', `${pathOf(order)}/actions/approve`, body);

  const asked = await approve();
  expect(asked).toMatchObject({ status: 422, body: { error: { code: 'unconfirmed' } } });
  const failed = await approve({ answers: { [asked.body.error.question.name]: true } });
  expect(failed).toMatchObject({ status: 422, body: { error: { code: 'failed' } } });
  expect(await server.admin.read(order)).toMatchObject({
    status: 'failed',
    fields: { approvedAt: null },
  });
});

test('a list is filtered, searched, sorted and paged to its end', async () => {
  const server = await startOrders();
  const ann = server.as('ann');
  for (const [index, title] of ['Red pump', 'red valve', 'Blue pump', 'Hose'].entries()) {
    const assignee = index === 3 ? 'ann' : null;
    await ann.create('order', { title, assignee, items: [{ price: 10 - Math.floor(index / 2) }] });
  }
  const titles = async (query) => (await ann.list('order', query)).map((it) => it.fields.title);

  expect(await titles({ sort: 'total', limit: '1' })).toEqual([
    'Blue pump',
    'Hose',
    'Red pump',
    'red valve',
  ]);
  expect(await titles({ filter: 'total > 9', sort: '-title' })).toEqual(['red valve', 'Red pump']);
  expect(await titles({ filter: 'assignee = {{USER["name"]}}' })).toEqual(['Hose']);
  expect(await titles({ search: 'PUMP red' })).toEqual(['Red pump']);

  const first = await ann.call('GET', '/documents/order?limit=2&count=true');
  const last = await ann.call('GET', `/documents/order?limit=2&cursor=${first.next}`);
  expect(first.count).toBe(4);
  expect(first.byStatus).toEqual({ draft: 4 });
  expect(last).toEqual({ documents: [expect.anything(), expect.anything()], next: null });
  const resorted = await ann.send('GET', `/documents/order?sort=title&cursor=${first.next}`);
  expect(resorted.status).toBe(422);
});

test('a list that is sorted by long texts is paged to its end', async () => {
  const note = { name: 'note', fields: [{ name: 'text', type: 'longText' }] };
  const { admin } = await startTestServer({ app: { format: 1, types: [note] } });
  for (const letter of 'bca') await admin.create('note', { text: letter.repeat(20_000) });
  const notes = await admin.list('note', { sort: 'text', limit: '1' });
  expect(notes.map(({ fields }) => fields.text[0])).toEqual(['a', 'b', 'c']);
});

test('G11: a status that holds documents is removed only with a replacement', async () => {
  const server = await startTestServer();
  const { admin } = server;
  const appWith = (...statuses) => ({ format: 1, types: [{ name: 'task', statuses }] });
  expect(await admin.call('GET', '/app')).toEqual({ format: 1 });
  await admin.publish(appWith({ name: 'open' }));
  const task = await admin.create('task');

  const refused = await admin.send('PUT', '/app', appWith({ name: 'new' }));
  expect(refused.body.error.message).toContain('"open" of task holds 1 document');
  const next = appWith({ name: 'new', replaces: ['open'] });
  expect(await admin.call('PUT', '/app?discardDraft=true', next)).toEqual({ version: 2 });

  expect((await admin.read(task)).status).toBe('new');
  expect(await admin.call('GET', '/app')).toEqual(next);
  expect(await admin.call('GET', '/app/versions/1')).toEqual(appWith({ name: 'open' }));
  expect((await admin.call('GET', '/app/versions')).versions).toMatchObject([
    { version: 2, publishedBy: 'admin' },
    { version: 1 },
  ]);
});

test('every sample can be published', async () => {
  const { samples } = await (await startTestServer()).anonymous.call('GET', '/samples');
  expect(samples.map(({ name }) => name)).toContain('inspections');
  for (const { name } of samples) {
    const { admin } = await startTestServer();
    expect(await admin.call('POST', `/samples/${name}`)).toEqual({ version: 1 });
  }
});

test('OpenAPI describes the routes, and only those that it calls open are', async () => {
  const { anonymous } = await startTestServer();
  const { paths } = await anonymous.call('GET', '/openapi.json');
  const open = [];
  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, { security, summary }] of Object.entries(operations)) {
      const { status } = await anonymous.send(method.toUpperCase(), path.replace('/api', ''));
      expect([path, status === 401, typeof summary]).toEqual([path, !security, 'string']);
      if (security) open.push(`${method} ${path}`);
    }
  }
  expect(open.sort()).toEqual([
    'get /api/health',
    'get /api/health/live',
    'get /api/login',
    'get /api/openapi.json',
    'get /api/samples',
    'get /api/setup',
    'post /api/enrol',
    'post /api/enrol/preview',
    'post /api/login',
    'post /api/provider/begin',
    'post /api/provider/finish',
    'post /api/reset',
    'post /api/reset/email',
    'post /api/reset/preview',
    'post /api/setup',
    'post /api/webhooks/{name}',
  ]);
  const { parameters } = paths['/api/documents/{type}/{id}/actions/{name}'].post;
  expect(parameters.map(({ name }) => name)).toContain('Idempotency-Key');
});

test('G12: an oversized body or address is refused in the usual shape', async () => {
  const { anonymous } = await startTestServer();
  const tooLarge = { status: 413, body: { error: { code: 'too_large' } } };
  expect(await anonymous.send('POST', '/login', 'x'.repeat(20_000))).toMatchObject(tooLarge);
  expect(await anonymous.send('GET', `/health?${'x'.repeat(20_000)}`)).toMatchObject(tooLarge);
});

test('a fault is reported to the log, and its cause is kept from the caller', async () => {
  const server = await startTestServer();
  await server.admin.call('GET', '/me');
  vi.spyOn(server.core.database.reader, 'get').mockImplementation(async (text) => {
    if (text.includes('apps')) throw new Error('disk /secret is on fire');
    return { seq: 0 };
  });

  const reply = await server.admin.send('GET', '/app');
  expect(reply).toMatchObject({ status: 500, body: { error: { code: 'internal' } } });
  expect(JSON.stringify(reply.body)).not.toContain('secret');
  expect(server.errors.splice(0)).toEqual([new Error('disk /secret is on fire')]);
});
