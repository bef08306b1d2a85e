import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { textOf } from '../server/reports/testing/files';
import { fetchReport } from '../server/reports/testing/reports';
import { withScripts } from '../server/scripts/testing/scripted';
import { pathOf } from '../server/testing/client';
import { startTestServer } from '../server/testing/server';
import inspections from '../examples/inspections.json';
import purchasing from '../examples/purchasing.json';

async function exampleIn(page) {
  const text = await readFile(new URL(page, import.meta.url), 'utf8');
  return /```\w+\n(.*?)```/s.exec(text)[1];
}

test('the example in app-file.md publishes, works, and can have a status replaced', async () => {
  const app = JSON.parse(await exampleIn('app-file.md'));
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
  const { server, run, stock } = await withScripts({ pick: await exampleIn('scripts.md') });
  expect((await run('pick', { user: 'ann' })).message).toBe('We do not stock Pumps.');
  await server.admin.create('stock', { item: 'Pumps', count: 3 });
  expect([await run('pick'), await stock()]).toEqual(['2', [{ item: 'Pumps', count: 2 }]]);
});

test('the example in test-mode.md runs on the purchasing sample', async () => {
  const server = await startTestServer({ app: purchasing, users: { mia: ['approvers'] } });
  const request = JSON.parse(await exampleIn('test-mode.md'));
  const budget = await server.admin.create('budget', { name: 'Plant', amount: 100 });
  Object.assign(request.document.fields, { budget: budget.id });
  request.document.createdBy = 'admin';
  const { state, writes } = await server.admin.call('POST', '/test', request);
  expect([state, writes[0].status.new]).toEqual(['applied', 'approved']);
});

test('the example in reports.md prints an inspection', async () => {
  const app = structuredClone(inspections);
  app.types[0].reports.push(JSON.parse(await exampleIn('reports.md')));
  const { admin } = await startTestServer({ app });
  const site = await admin.create('site', { iata: 'NPR', name: 'North Pier', city: 'Hull' });
  const defects = [{ description: 'Rust', price: 40 }];
  const inspection = await admin.create('inspection', { site: site.id, defects });
  const { bytes } = await fetchReport(admin, inspection, 'pdf', 'summary');
  expect(await textOf(bytes)).toMatch(/Repair summary.*Hull.*Rust.*Total 40.00/);
});
