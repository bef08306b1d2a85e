import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '../server/cli/testing/command';
import { startMailServer } from '../server/effects/testing/mail-server';
import { startPeer } from '../server/effects/testing/peer';
import { upload } from '../server/files/testing/evidence';
import { eventually, statusOf } from '../server/sql-triggers/testing/erp';
import { startTestServer } from '../server/testing/server';
import { jsonIn } from './testing/manual';

const fieldsOf = (types) => Object.entries(types).map(([name, type]) => ({ name, type }));

/** An app whose orders have the one action `go`. */
function appWith(fields, rules, more = {}) {
  const actions = [{ name: 'go', from: { open: [] }, rules }];
  const order = { name: 'order', fields, statuses: [{ name: 'open' }], actions };
  return { format: 1, userGroups: ['managers'], types: [order], ...more };
}

test('the examples in integrations.md pay, mail and text', async () => {
  const [peer, mail] = [await startPeer(), await startMailServer({ password: 'a password' })];
  const [call, email, settings, gateway] = jsonIn('docs/integrations.md', {
    'https://erp.example.com': peer.url,
    'https://sms.example.com': peer.url,
    'smtp.example.com': mail.settings.host,
    '"port": 587': `"port": ${mail.settings.port}`,
    '"starttls"': '"none"',
    '"…"': '"a password"',
  });
  const fields = fieldsOf({ number: 'text', title: 'text', total: 'integer', assignee: 'user' });
  const sms = { rule: 'sendSms', to: '+31 6 1234', message: 'Paid' };
  const server = await startTestServer({
    app: appWith(fields, [call, email, sms], gateway),
    users: {
      ann: { email: 'ann@example.test' },
      mia: { groups: ['managers'], email: 'mia@example.test' },
    },
    reach: { allowHosts: [peer.host] },
  });
  const { admin } = server;
  await admin.call('PUT', '/mail', settings);
  for (const name of ['erp', 'sms']) await admin.call('PUT', `/secrets/${name}`, { value: name });
  const values = { number: 'A/1', title: '12" pipe', total: 40, assignee: 'ann' };
  await admin.act(await admin.create('order', values), 'go');
  await server.settle();

  const heard = peer.heard.map((it) => [it.url, it.headers.authorization, JSON.parse(it.text)]);
  expect(heard).toEqual([
    ['/orders/A%2F1/payments', 'Bearer erp', { amount: 40, note: 'For 12" pipe' }],
    ['/messages', 'Bearer sms', { to: '+3161234', text: 'Paid' }],
  ]);
  const envelope = ['ann@example.test', 'mia@example.test', 'accounts@example.com'];
  expect(mail.received).toMatchObject([{ subject: 'Approved: 12" pipe', envelope }]);
});

test('the example in evidence.md mails the files of a document and of its lines', async () => {
  const mail = await startMailServer();
  const defects = { name: 'defects', type: 'lines', fields: fieldsOf({ photo: 'file' }) };
  const app = appWith([...fieldsOf({ photos: 'file' }), defects], jsonIn('docs/evidence.md'));
  const server = await startTestServer({ app, reach: { smtpUrl: mail.smtpUrl } });
  const { admin } = server;
  const [gate, rust] = [await upload(admin, 'gate'), await upload(admin, 'rust')];
  const order = await admin.create('order', { photos: [gate], defects: [{ photo: [rust] }] });
  await admin.act(order, 'go');
  await server.settle();
  expect(mail.received[0].attachments.map((it) => String(it.content))).toEqual(['gate', 'rust']);
});

test('the example in sources.md publishes what an API lists', async () => {
  const peer = await startPeer(() => ({ body: [{ code: '007', name: 'Bolt' }] }));
  const [file] = jsonIn('docs/sources.md', { 'https://erp.example/': `${peer.url}/` });
  const part = { name: 'part', fields: fieldsOf({ code: 'text', name: 'text' }) };
  const app = { format: 1, types: [part], ...file };
  const server = await startTestServer({ app, reach: { allowHosts: [peer.host] } });
  await server.admin.call('POST', '/sources/stock/crawls');
  await server.settle();
  expect(await server.admin.list('part')).toMatchObject([{ fields: { code: '007' } }]);
});

test('the examples in sql-triggers.md turn a row into a document, and look up a price', async () => {
  const path = join(await scratch(), 'erp.sqlite');
  const erp = new Sqlite(path);
  onTestFinished(() => void erp.close());
  erp.exec(`CREATE TABLE orders (number TEXT PRIMARY KEY);
    CREATE TABLE items AS SELECT 'P-1' AS code, 12 AS price`);
  const standIns = { '"kind": "postgres"': '"kind": "sqlite"' };
  const [connections, triggers, lookUp] = jsonIn('docs/sql-triggers.md', standIns);
  const keep = { rule: 'setField', field: 'price', value: 'V["found"]["first"]["price"]' };
  const create = { rule: 'createDocument', type: 'order', fields: { code: 'V["number"]' } };
  const processes = [{ name: 'planInspection', parameters: ['number', 'change'], rules: [create] }];
  const fields = fieldsOf({ code: 'text', price: 'integer' });
  const app = appWith(fields, [lookUp, keep], { ...connections, ...triggers, processes });
  const server = await startTestServer({ app });
  const { admin } = server;
  await admin.call('PUT', '/secrets/erpUrl', { value: path });
  await eventually(() => statusOf(server)).toMatchObject({ state: 'installed' });

  erp.exec("INSERT INTO orders VALUES ('P-1')");
  await eventually(() => admin.list('order')).toHaveLength(1);
  const [order] = await admin.list('order');
  expect((await admin.act(order, 'go')).fields).toEqual({ code: 'P-1', price: 12 });
});
