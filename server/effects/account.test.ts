import { expect, test } from 'vitest';
import { pathOf } from '../testing/client';
import { startMailServer } from './testing/mail-server';
import { holdAnswers, startPeer } from './testing/peer';
import { openShop } from './testing/shop';

const user = 'F["title"]';
const join = (group: string) => ({ rule: 'addUserToGroup', user, group });
const leave = (group: string) => ({ rule: 'removeUserFromGroup', user, group });
const NEW_PASSWORD = [
  { rule: 'generatePassword', as: 'password' },
  { rule: 'setPassword', user, password: 'V["password"]' },
];

test('groups change after the commit, in the order of the rules', async () => {
  const shop = await openShop([leave('managers'), join('managers'), join('staff'), leave('staff')]);
  await shop.approve('ann', { fields: { title: 'bob' } });
  await shop.runs();
  expect((await shop.server.as('bob').call('GET', '/me')).groups).toEqual(['managers']);
});

test.each([
  ['the action fails', [join('managers'), { rule: 'terminate' }], 'bob', {}, 'was stopped'],
  ['the user is unknown', [join('managers')], 'zoe', {}, 'no user named "zoe"'],
  ['the rules run as a non-admin', [join('managers')], 'bob', { runAs: 'mia' }, 'may not change'],
  ["the password is an admin's", NEW_PASSWORD, 'admin', {}, "an admin's password"],
  [
    'the password is short',
    [{ rule: 'setPassword', user, password: '"x"' }],
    'bob',
    {},
    'at least 8',
  ],
])('no account changes if %s', async (_case, rules, title, action, reason) => {
  const shop = await openShop(rules, { action });
  const { body } = await shop.approve('admin', { fields: { title } });
  expect(body.error.message).toContain(reason);
  expect(await shop.runs()).toEqual([]);
});

test('a user who has become an admin meanwhile keeps their password', async () => {
  const { server, approve, runs } = await openShop(NEW_PASSWORD);
  await server.admin.call('POST', '/queue/hold');
  await approve('ann', { fields: { title: 'bob' } });
  await server.admin.call('PATCH', '/users/bob', { admin: true });
  await server.admin.call('POST', '/queue/resume');
  expect(await runs()).toMatchObject([{ state: 'error' }]);
  expect((await server.as('bob').send('GET', '/me')).status).toBe(200);
});

test('G6: a generated password reaches its user, and is kept nowhere', async () => {
  const mail = await startMailServer();
  const told = { to: '{{F["title"]}}', body: '{{V["password"]}}' };
  const rules = [
    ...NEW_PASSWORD,
    { rule: 'sendEmail', ...told, subject: 'Yours: {{V["password"]}}' },
    { rule: 'sendPushNotification', ...told, title: 'New password' },
  ];
  const triggers = [{ name: 'reset', on: ['update'], rules }];
  const shop = await openShop([], { type: { triggers }, reach: { smtpUrl: mail.smtpUrl } });
  const { admin, anonymous } = shop.server;
  await shop.approve('ann', { fields: { title: 'mia' } });
  const runs = await shop.runs();

  const password = String(mail.received[0].text).trim();
  expect(password).toMatch(/^\w{16}$/);
  expect((await shop.server.as('mia').send('GET', '/me')).status).toBe(401);
  await anonymous.call('POST', '/login', { username: 'mia', password });

  const paths = [
    '/outbox',
    `${pathOf(shop.order)}/history`,
    ...runs.map(({ id }) => `/runs/${id}`),
  ];
  const shown = JSON.stringify(await Promise.all(paths.map((path) => admin.call('GET', path))));
  expect(shown).toContain('Yours: ••••');
  expect(shown + (await shop.server.disk())).not.toContain(password);
});

test('a repeat of a run generates the same password, and another run another', async () => {
  const peer = await startPeer();
  const rules = [NEW_PASSWORD[0], { rule: 'restCall', url: peer.url, body: '{{V["password"]}}' }];
  const shop = await openShop(rules, { peers: [peer], action: { to: undefined } });
  const { reached, release } = holdAnswers(peer);
  const approval = shop.approve();
  await reached;
  // A new user makes every run under way stale.
  await shop.server.addUser('zoe');
  release();
  expect((await approval).status).toBe(200);
  await shop.approve();
  expect(peer.heard).toHaveLength(2);
  expect(peer.heard[0].text).not.toBe(peer.heard[1].text);
});
