import { readdir } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { deviceEdition } from '#shared/publish/device-edition';
import { pathOf } from '../testing/client';
import { startPeer } from './testing/peer';
import { openShop } from './testing/shop';

const MARK = 'xyzzy';
const SECRET = `${MARK}/"k"&ü=${MARK}`;
const USE = '{{SECRET["key"]}}';

test('admins set, list and delete secrets, and cannot read them', async () => {
  const { server } = await openShop([]);
  const { admin } = server;
  const saved = await admin.call('PUT', '/secrets/key', { value: SECRET });
  expect(saved).toEqual({ name: 'key', setAt: expect.any(String) });
  expect(await admin.call('GET', '/secrets')).toEqual({ secrets: [saved] });
  for (const [method, path] of [
    ['GET', '/secrets'],
    ['PUT', '/secrets/key'],
    ['DELETE', '/secrets/key'],
  ]) {
    expect((await server.as('ann').send(method, path)).status).toBe(403);
  }
  await admin.call('DELETE', '/secrets/key');
  expect((await admin.send('DELETE', '/secrets/key')).status).toBe(404);
});

test('G6: not even a hash of a value is in its receipt', async () => {
  const { admin, core } = (await openShop([])).server;
  await admin.send('PUT', '/secrets/key', { value: 'one' }, { 'idempotency-key': 'a' });
  await admin.send('PUT', '/secrets/key', { value: 'two' }, { 'idempotency-key': 'b' });
  const [first, second] = await core.database.reader.all('SELECT fingerprint FROM receipts');
  expect(first).toEqual(second);
});

test('with a key of its own, a server writes no key file', async () => {
  const { server } = await openShop([], { key: 'k'.repeat(32) });
  expect(await readdir(server.data)).not.toContain('secret.key');
});

test('G6: a secret goes to the system that it is for and nowhere else, echoes included', async () => {
  const peer = await startPeer(({ url, text }) => {
    const { key } = JSON.parse(text);
    // The padding puts the secret where a quotation of the answer is cut short.
    if (url.startsWith('/refuse')) return { status: 401, body: '.'.repeat(492) + key };
    return { headers: { 'x-url': url }, body: { url, text, [key]: key } };
  });
  const call = (path: string) => ({
    ...{ rule: 'restCall', url: `${peer.url}${path}?key=${USE}`, as: 'r' },
    ...{ headers: { 'X-Key': USE }, body: `{ "key": "${USE}" }` },
  });
  const rules = [
    call('/echo'),
    { rule: 'setField', field: 'note', value: '"" & V["r"]' },
    { rule: 'showNotification', message: `${USE} {{V["r"]}}` },
    { rule: 'sendEmail', to: 'mia', subject: USE, html: USE },
    { rule: 'sendPushNotification', to: 'ann', title: USE },
    { rule: 'runProcess', process: 'pass', parameters: { key: 'SECRET["key"]' } },
  ];
  const value = 'SECRET["key"] & UPPER(SECRET["key"])';
  const upper = { rule: 'setVariable', name: 'upper', value };
  const file = {
    processes: [
      { name: 'pass', parameters: ['key'], rules: [upper, call('/echo'), call('/refuse')] },
    ],
    emailTemplates: [{ name: 'note', subject: 'For the server' }],
    smsGateway: { url: peer.url },
  };
  const shop = await openShop(rules, { peers: [peer], file });
  const { admin, core } = shop.server;
  await admin.send('PUT', '/secrets/key', { value: SECRET }, { 'idempotency-key': 'a' });

  const reply = await shop.approve('admin', {}, { 'idempotency-key': 'b' });
  expect(reply.body.document.fields.note).toContain('/echo?key=••••');
  const runs = await shop.runs();
  expect(runs.at(-1)?.error?.detail).toContain('401');
  expect(peer.heard.map(({ text }) => JSON.parse(text).key)).toEqual([SECRET, SECRET, SECRET]);

  const paths = ['/app', '/secrets', '/outbox', '/runs', `${pathOf(shop.order)}/history`];
  const edition = JSON.stringify(deviceEdition(core.committer.config.app.definition));
  const everything = [
    reply.body,
    await shop.server.as('ann').call('GET', '/notifications'),
    ...(await Promise.all(paths.map((path) => admin.call('GET', path)))),
    ...(await Promise.all(runs.map(({ id }) => admin.call('GET', `/runs/${id}`)))),
  ];
  const seen = JSON.stringify(everything) + edition + (await shop.server.disk());
  expect(seen.match(new RegExp(`.{0,60}${MARK}.{0,60}`, 'gi'))).toBeNull();
  expect(edition).not.toMatch(/X-Key|127\.0|For the server/);
});
