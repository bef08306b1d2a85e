import { expect, onTestFinished, test } from 'vitest';
import { Client } from '../../testing/client';
import { PASSWORD, startTestServer } from '../../testing/server';
import { startProvider } from '../testing/provider';

const DAY = 24 * 60 * 60_000;

const app = {
  format: 1,
  userGroups: ['staff', 'managers', 'drivers'],
  types: [{ name: 'order', accessGroups: [{ name: 'board', members: ['user:boss'] }] }],
  sources: [{ name: 'scans', connector: { kind: 'folder', path: 'in' }, runAs: 'robot' }],
};
const mappings = [
  { from: 'Field', to: 'staff' },
  { from: 'Leads', to: 'managers' },
];

async function start(more = {}) {
  const clock = { time: Date.now() };
  const server = await startTestServer({
    app,
    users: { ann: { email: 'ann@example.test' } },
    reach: { allowHosts: ['127.0.0.1'] },
    now: () => clock.time,
  });
  const zoe = { preferred_username: 'zoe', name: 'Zoë Vos', groups: ['Field', 'admin'] };
  const accounts = { z1: zoe };
  const provider = await startProvider(server.url, accounts);
  onTestFinished(provider.close);
  const settings = { ...provider.settings, mappings, ...more };
  await server.admin.call('PUT', '/provider', settings);

  const begin = (body = {}) => server.anonymous.call('POST', '/provider/begin', body);
  async function answerFor(account, begun?) {
    const { url, ticket } = begun ?? (await begin());
    return { ticket, response: (await provider.visit(url, account)).hash.slice(1) };
  }
  const finish = (answer) => server.anonymous.send('POST', '/provider/finish', answer);
  const signIn = async (account, begun?) => finish(await answerFor(account, begun));
  const statusWith = async (token) =>
    (await new Client(server.url, token).send('GET', '/me')).status;
  return { server, clock, accounts, settings, begin, answerFor, finish, signIn, statusWith };
}

test('a first sign-in makes an account, and each one maps its groups again', async () => {
  const { server, accounts, signIn, statusWith } = await start();
  const { body } = await signIn('z1');
  expect(body.user).toEqual({
    username: 'zoe',
    displayName: 'Zoë Vos',
    email: null,
    groups: ['staff'],
    admin: false,
    active: true,
  });
  expect(await statusWith(body.token)).toBe(200);

  await server.admin.call('PATCH', '/users/zoe', { groups: ['staff', 'drivers'] });
  accounts.z1 = { preferred_username: 'admin', groups: 'Leads' };
  const { user } = (await signIn('z1')).body;
  expect(user).toMatchObject({ username: 'zoe', groups: ['drivers', 'managers'], admin: false });
  accounts.z1 = {};
  expect((await signIn('z1')).body.user.groups).toEqual(['drivers']);

  const { entries } = await server.admin.call('GET', '/audit?act=Take groups from the provider');
  expect(entries.map(({ details }) => details.groups)).toEqual(['drivers', 'drivers, managers']);
});

test('no name or email leads to an account that exists, or to rights kept for one', async () => {
  const { accounts, signIn } = await start({ admitsEveryone: true });
  await signIn('z1');
  for (const name of ['admin', 'ANN', 'zoe', 'Boss', 'robot']) {
    accounts.other = { preferred_username: name };
    expect((await signIn('other')).status, name).toBe(409);
  }
  accounts.unverified = { email: 'ann@example.test', email_verified: false };
  accounts.verified = { email: 'ann@example.test', email_verified: true };
  expect((await signIn('unverified')).body.user).toMatchObject({
    username: 'unverified',
    email: null,
  });
  expect((await signIn('verified')).body.user.username).toBe('ann@example.test');
});

test('a stranger to the mapped groups, a deactivated user and a "no" all stay out', async () => {
  const { server, accounts, signIn } = await start({ groupsClaim: 'realm.roles' });
  expect((await signIn('z1')).status).toBe(403);
  expect((await server.admin.call('GET', '/users')).users).toHaveLength(2);

  accounts.z1.realm = { roles: ['Field'] };
  expect((await signIn('z1')).status).toBe(200);
  await server.admin.call('PATCH', '/users/zoe', { active: false });
  expect((await signIn('z1')).status).toBe(403);
  expect((await signIn('unknown')).status).toBe(422);
  expect((await server.admin.call('GET', '/audit?refused=true')).entries).toMatchObject([
    { act: 'Sign in', details: { reason: expect.stringContaining('access_denied') } },
    { subject: 'zoe', refusal: 'forbidden' },
    { subject: null, refusal: 'forbidden' },
  ]);
});

test('an answer counts once, with its own ticket, in time, and on any server', async () => {
  const { server, clock, answerFor, finish } = await start();
  const [first, second, late] = [
    await answerFor('z1'),
    await answerFor('z1'),
    await answerFor('z1'),
  ];
  const stateOf = ({ response }) => new URLSearchParams(response).get('state');
  const stolenCode = second.response.replace(stateOf(second), stateOf(first));
  expect((await finish({ ...first, response: second.response })).status).toBe(422);
  expect((await finish({ ...first, response: stolenCode })).status).toBe(422);
  expect((await finish({ ...first, ticket: 'made up' })).status).toBe(422);

  await server.restart();
  expect((await finish(first)).status).toBe(200);
  expect((await finish(first)).status).toBe(422);
  clock.time += 15 * 60_000;
  expect((await finish(late)).body.error.message).toContain('too long');
});

test('a sign-in ends on time however much it is used, and is renewed by its user only', async () => {
  const { clock, accounts, begin, signIn, statusWith } = await start({ days: 3 });
  const { token } = (await signIn('z1')).body;
  clock.time += 2 * DAY;
  expect(await statusWith(token)).toBe(200);
  clock.time += DAY;
  expect(await statusWith(token)).toBe(401);

  accounts.y1 = { groups: ['Field'] };
  expect((await signIn('y1', await begin({ username: 'zoe' }))).status).toBe(403);
  expect((await signIn('z1', await begin({ username: 'zoe' }))).status).toBe(200);
});

test('a user connects an identity with their password, until an admin disconnects it', async () => {
  const { server, accounts, signIn, statusWith } = await start();
  const connect = (current) => server.as('ann').send('POST', '/provider/connect', { current });
  accounts.a1 = { preferred_username: 'ann', groups: ['Leads'] };
  await signIn('z1');
  expect((await connect('a guess')).status).toBe(422);
  expect((await signIn('z1', (await connect(PASSWORD)).body)).status).toBe(409);
  expect((await signIn('a1', (await connect(PASSWORD)).body)).status).toBe(200);

  const { token, user } = (await signIn('a1')).body;
  expect(user).toMatchObject({ username: 'ann', groups: ['managers'] });
  await server.admin.call('DELETE', '/users/ann/identity');
  expect([await statusWith(token), (await signIn('a1')).status]).toEqual([401, 409]);
});

test('G6: the secret is never read back, nor sent to a provider that it was not for', async () => {
  const { server, settings, signIn, statusWith } = await start();
  const { clientSecret, ...open } = settings;
  const save = (more) => server.admin.send('PUT', '/provider', { ...open, ...more });
  expect((await save({ label: 'Ours' })).body.hasSecret).toBe(true);
  const { token } = (await signIn('z1')).body;
  for (const path of ['/provider', '/audit', '/login']) {
    expect(JSON.stringify(await server.admin.call('GET', path))).not.toContain(clientSecret);
  }
  expect((await save({ clientId: 'another' })).body.hasSecret).toBe(false);

  for (const issuer of ['http://login.example.test', `${open.issuer}/elsewhere`]) {
    expect(await save({ issuer })).toMatchObject({ body: { error: { field: 'issuer' } } });
  }
  await server.admin.call('DELETE', '/provider');
  expect(await statusWith(token)).toBe(401);
  expect(await server.anonymous.call('GET', '/login')).toMatchObject({ provider: null });
});

test('a provider at a private address must be listed, and the admin is told so', async () => {
  const server = await startTestServer();
  const provider = await startProvider(server.url, {});
  onTestFinished(provider.close);
  const { body } = await server.admin.send('PUT', '/provider', provider.settings);
  expect(body.error.message).toContain('DOCKET_ALLOW_HOSTS');
});
