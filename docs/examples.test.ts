import { expect, test } from 'vitest';
import { textOf } from '../server/reports/testing/files';
import { fetchReport } from '../server/reports/testing/reports';
import { withScripts } from '../server/scripts/testing/scripted';
import { pathOf } from '../server/testing/client';
import { startTestServer } from '../server/testing/server';
import inspections from '../examples/inspections.json';
import purchasing from '../examples/purchasing.json';
import { examplesIn, jsonIn } from './testing/manual';

test('the example in app-file.md publishes, works, and can have a status replaced', async () => {
  const [app] = jsonIn('docs/app-file.md');
  const server = await startTestServer({ app, users: { ann: ['staff'], mia: ['managers'] } });
  const [ann, mia] = [server.as('ann'), server.as('mia')];
  const claim = await ann.create('claim', { title: 'Train' });
  const early = await mia.send('POST', `${pathOf(claim)}/actions/pay`);
  expect(early.body.error.message).toBe('There is nothing to pay.');

  await ann.edit(claim, { costs: [{ amount: 12.5 }, { amount: 3 }] });
  expect((await mia.act(claim, 'pay')).fields).toMatchObject({ total: '15.50', paidBy: 'mia' });
  expect((await ann.read(claim)).fields).not.toHaveProperty('paidBy');

  const [type] = app.types;
  type.statuses[1] = { name: 'settled', replaces: ['paid'] };
  type.actions[0].to = 'settled';
  delete type.offline;
  await server.admin.publish(app);
  expect((await ann.read(claim)).status).toBe('settled');
});

test('the example in scripts.md takes an item from stock', async () => {
  const { server, run, stock } = await withScripts({ pick: examplesIn('docs/scripts.md')[0] });
  expect((await run('pick', { user: 'ann' })).message).toBe('We do not stock Pumps.');
  await server.admin.create('stock', { item: 'Pumps', count: 3 });
  expect([await run('pick'), await stock()]).toEqual(['2', [{ item: 'Pumps', count: 2 }]]);
});

test('the example in test-mode.md runs on the purchasing sample', async () => {
  const server = await startTestServer({ app: purchasing, users: { mia: ['approvers'] } });
  const [request] = jsonIn('docs/test-mode.md');
  const budget = await server.admin.create('budget', { name: 'Plant', amount: 100 });
  Object.assign(request.document.fields, { budget: budget.id });
  request.document.createdBy = 'admin';
  const { state, writes } = await server.admin.call('POST', '/test', request);
  expect([state, writes[0].status.new]).toEqual(['applied', 'approved']);
});

test('the example in reports.md prints an inspection', async () => {
  const app = structuredClone(inspections);
  app.types[0].reports.push(...jsonIn('docs/reports.md'));
  const { admin } = await startTestServer({ app });
  const site = await admin.create('site', { iata: 'NPR', name: 'North Pier', city: 'Hull' });
  const defects = [{ description: 'Rust', price: 40 }];
  const inspection = await admin.create('inspection', { site: site.id, defects });
  const { bytes } = await fetchReport(admin, inspection, 'pdf', 'summary');
  expect(await textOf(bytes)).toMatch(/Repair summary.*Hull.*Rust.*Total 40.00/);
});

test('the examples in rules.md and expressions.md work out a date and a total', async () => {
  const [rule] = jsonIn('docs/rules.md');
  const [dueDate, sum] = examplesIn('docs/expressions.md')[0].trim().split('\n');
  const columns = ['quantity', 'price'].map((name) => ({ name, type: 'decimal' }));
  const job = {
    name: 'job',
    fields: [
      { name: 'urgent', type: 'boolean' },
      { name: 'due', type: 'date', default: dueDate },
      { name: 'items', type: 'lines', fields: columns },
      { name: 'total', type: 'decimal', computed: sum },
    ],
    statuses: [{ name: 'open' }],
    actions: [{ name: 'plan', from: { open: [] }, rules: [rule] }],
  };
  const now = () => Date.parse('2027-03-01T12:00Z');
  const { admin } = await startTestServer({ app: { format: 1, types: [job] }, now });
  const calm = await admin.create('job', { items: [{ quantity: 3, price: 1.5 }] });
  expect(calm.fields).toMatchObject({ due: '2027-03-15', total: '4.50' });
  expect((await admin.act(calm, 'plan')).fields.due).toBe('2027-03-15');
  await admin.edit(calm, { urgent: true });
  expect((await admin.act(calm, 'plan')).fields.due).toBe('2027-03-02');
});

test('the filters in expressions.md select what they say', async () => {
  const [overdue, unpaid] = examplesIn('docs/expressions.md')[1].trim().split('\n');
  const count = (filter) => [
    { rule: 'query', type: 'job', filter, as: 'found' },
    { rule: 'setField', field: 'matches', value: 'COUNT(V["found"])' },
  ];
  const fields = { title: 'text', site: 'text', due: 'date', paid: 'boolean', matches: 'integer' };
  const job = {
    name: 'job',
    fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
    statuses: [{ name: 'open' }, { name: 'late' }],
    actions: Object.entries({ overdue, unpaid }).map(([name, filter]) => {
      return { name, from: { open: [] }, rules: count(filter) };
    }),
  };
  const { admin } = await startTestServer({ app: { format: 1, types: [job] } });
  const old = await admin.create('job', { title: 'Pump', site: 'Quay', due: '2020-01-01' });
  await admin.create('job', { title: 'Big pump', site: 'Dock', due: '2020-01-01' });
  await admin.create('job', { title: 'Pump', site: 'Quay', due: '2999-01-01', paid: true });
  expect((await admin.act(old, 'overdue')).fields.matches).toBe(1);
  expect((await admin.act(old, 'unpaid')).fields.matches).toBe(2);
});
