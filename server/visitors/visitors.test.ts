import { expect, test } from 'vitest';
import { Client, pathOf } from '../testing/client';
import { startTestServer } from '../testing/server';

const DAY = 86_400_000;

const invite = [
  {
    rule: 'addVisitor',
    name: '{{F["customer"]}}',
    accessGroups: ['customer'],
    days: 2,
    as: 'link',
  },
  { rule: 'sendEmail', to: 'kim@example.com', subject: 'Sign', body: '{{V["link"]}}' },
  { rule: 'setField', field: 'link', value: 'V["link"]', when: 'F["customer"] <> "Quiet"' },
  { rule: 'terminate', when: 'F["customer"] = "Nobody"' },
];

const job = {
  name: 'job',
  create: ['staff'],
  fields: [
    ...['customer', 'link', 'work'].map((name) => ({ name, type: 'text' })),
    { name: 'innerMargin', type: 'decimal' },
    { name: 'remark', type: 'text', shownWhen: 'F["innerMargin"] > 0' },
    { name: 'signature', type: 'signature' },
  ],
  statuses: [{ name: 'done' }, { name: 'offered' }, { name: 'signed' }],
  accessGroups: [
    { name: 'staff', members: ['group:staff'], grants: [{ edit: '*' }] },
    {
      name: 'customer',
      grants: [{ statuses: ['offered'], view: ['work'], edit: ['remark', 'signature'] }],
    },
  ],
  actions: [
    { name: 'offer', from: { done: ['staff'] }, to: 'offered', rules: invite },
    { name: 'sign', from: { offered: ['customer'] }, to: 'signed' },
    { name: 'stamp', from: { offered: ['customer'] }, hidden: true },
    { name: 'withdraw', from: { offered: ['staff'] }, to: 'done' },
  ],
};

async function start() {
  const clock = { now: Date.now() };
  const app = { format: 1, userGroups: ['staff'], types: [job] };
  const users = { ann: ['staff'], bob: ['staff'] };
  const server = await startTestServer({ app, users, now: () => clock.now });
  const ann = server.as('ann');
  const create = (customer) => ann.create('job', { customer, work: 'Roof', innerMargin: '77.31' });
  const document = await ann.act(await create('Kim'), 'offer');
  await ann.call('POST', `${pathOf(document)}/comments`, { text: 'Haggles' });
  const [address, token] = document.fields.link.split('#');
  return { server, clock, ann, create, document, address, visitor: new Client(server.url, token) };
}

test('G6: a link shows what its access groups grant, and opening it changes nothing', async () => {
  const { server, address, visitor } = await start();
  expect(address).toBe(`${server.url}/visit`);
  await server.settle();
  const { seq } = server.core.committer.head;
  const page = await visitor.call('GET', '/visit');
  expect(await visitor.call('GET', '/visit')).toEqual(page);
  expect(server.core.committer.head.seq).toBe(seq);
  expect(page.document.fields).toEqual({ work: 'Roof', remark: null, signature: null });
  expect(page.app.types[0].actions.map(({ name }) => name)).toEqual(['sign']);
  expect(JSON.stringify(page)).not.toMatch(/innerMargin|77\.31|Haggles|"ann"|withdraw|staff/);
});

test('G6: a visitor’s form has the conditions that read only what it shows', async () => {
  const { server, visitor } = await start();
  const asked = {
    plain: 'F["remark"] = "No" AND DOC["status"] = "offered"',
    hidden: 'F["remark"] = "No" OR F["innerMargin"] > 0',
    computed: 'F["length"] > 0',
    personal: 'USER["name"] <> ""',
  };
  const added = [
    { name: 'length', type: 'integer', computed: 'LEN(F["remark"])' },
    ...Object.entries(asked).map(([name, shownWhen]) => {
      return { name, type: 'text', shownWhen, required: 'F["work"] = "Roof"' };
    }),
  ];
  const [staff] = job.accessGroups;
  const customer = { name: 'customer', grants: [{ edit: '*', except: ['innerMargin'] }] };
  const type = { ...job, fields: [...job.fields, ...added], accessGroups: [staff, customer] };
  await server.admin.publish({ format: 1, userGroups: ['staff'], types: [type] });

  const { fields } = (await visitor.call('GET', '/visit')).app.types[0];
  expect(fields.filter((it) => it.shownWhen ?? it.required)).toMatchObject([
    { name: 'plain', shownWhen: asked.plain, required: 'F["work"] = "Roof"' },
  ]);
});

test('G6: a reference shows as much of its title as the other type grants to the same group', async () => {
  const site = {
    name: 'site',
    title: ['name', 'gateCode', 'keeper'],
    fields: [
      ...['name', 'gateCode'].map((name) => ({ name, type: 'text' })),
      { name: 'keeper', type: 'user' },
    ],
    accessGroups: [{ name: 'customer', grants: [{ view: ['name', 'keeper'] }] }],
  };
  const supplier = { name: 'supplier', fields: [{ name: 'name', type: 'text' }] };
  const references = [site, supplier].map(({ name }) => ({ name, type: 'reference', to: name }));
  const grants = [{ view: ['supplier'], edit: ['site'] }];
  const accessGroups = [job.accessGroups[0], { name: 'customer', grants }];
  const types = [{ ...job, fields: [...job.fields, ...references], accessGroups }, site, supplier];
  const { admin, url } = await startTestServer({
    app: { format: 1, userGroups: ['staff'], types },
  });
  const pier = await admin.create('site', { name: 'Pier', gateCode: 'Sesame', keeper: 'admin' });
  const acme = await admin.create('supplier', { name: 'Acme' });
  const created = await admin.create('job', { customer: 'Kim', site: pier.id, supplier: acme.id });
  const { fields } = await admin.act(created, 'offer');

  const page = await new Client(url, fields.link.split('#')[1]).call('GET', '/visit');
  const [type] = page.app.types;
  expect(type.fields).toMatchObject([
    { name: 'site', options: [{ name: pier.id, label: 'Pier' }] },
  ]);
  expect(type.accessGroups[0].grants[1].edit).toEqual([]);
  expect(JSON.stringify(page)).not.toMatch(/Sesame|Acme|admin/i);
});

test('a visitor signs with a file of their own, once, under their own name', async () => {
  const { ann, document, visitor } = await start();
  const png = { 'content-type': 'image/png' };
  const file = (await visitor.send('POST', '/files?name=signature.png', Buffer.from('ink'), png))
    .body;
  const request = { action: 'sign', fields: { remark: 'Fine', signature: [file] }, seenVersion: 2 };
  await visitor.call('POST', '/visit', request);
  expect((await ann.history(document)).at(-1)).toMatchObject({
    user: expect.stringMatching(/^Kim \(visitor /),
    status: { new: 'signed' },
  });
  expect((await visitor.send('POST', '/visit', request)).status).toBe(404);
});

test('G9: a visitor cannot sign for work that has changed since the page was opened', async () => {
  const { ann, document, visitor } = await start();
  await ann.edit(document, { work: 'Roof and walls' });
  const { body } = await visitor.send('POST', '/visit', { action: 'sign', seenVersion: 2 });
  expect(body.error.code).toBe('stale');
  expect(JSON.stringify(body)).not.toContain('"ann"');
});

test('G6: a link opens no other route, field or action', async () => {
  const { server, visitor } = await start();
  const { paths } = await server.admin.call('GET', '/openapi.json');
  const admitted = [];
  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, { security }] of Object.entries(operations)) {
      if (security) continue;
      const address = path.replace(/^\/api/, '').replace(/{\w+}/g, 'x');
      const { status } = await visitor.send(method.toUpperCase(), address);
      if (status !== 401) admitted.push(path.replace(/^\/api\/(\w+).*/, '$1'));
    }
  }
  expect([...new Set(admitted)].sort()).toEqual(['files', 'uploads', 'visit']);
  for (const request of [
    { action: 'withdraw' },
    { fields: { work: 'Less' } },
    { fields: { innerMargin: 0 } },
  ]) {
    expect((await visitor.send('POST', '/visit', { ...request, seenVersion: 2 })).status).toBe(403);
  }
});

test('a link ends when it expires, or when whoever added it revokes it', async () => {
  const { server, clock, ann, document, visitor } = await start();
  clock.now += 2 * DAY;
  expect((await visitor.send('GET', '/visit')).status).toBe(401);
  clock.now -= DAY;
  expect((await visitor.send('GET', '/visit')).status).toBe(200);

  const [{ id }] = (await ann.call('GET', `${pathOf(document)}/visitors`)).visitors;
  const path = `${pathOf(document)}/visitors/${id}`;
  expect((await server.as('bob').send('DELETE', path)).status).toBe(404);
  await ann.call('DELETE', path);
  expect((await visitor.send('GET', '/visit')).status).toBe(401);
});

test('a failed action adds no visitor, and a link that is only emailed is nowhere on disk', async () => {
  const { server, ann, create } = await start();
  const failing = await create('Nobody');
  await expect(ann.act(failing, 'offer')).rejects.toThrow('422');
  expect(await ann.call('GET', `${pathOf(failing)}/visitors`)).toEqual({ visitors: [] });

  await ann.act(await create('Quiet'), 'offer');
  await server.stop();
  const stored = await server.disk();
  expect(new Set(stored.match(/visit#[\w-]{43}/g)).size).toBe(1);
});
