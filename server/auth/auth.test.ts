import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Client } from '../testing/client';
import { PASSWORD, startTestServer } from '../testing/server';
import { MAX_FAILURES, Throttle, Throttled } from './throttle';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

async function start(options = {}) {
  const clock = { time: Date.parse('2027-01-01') };
  const server = await startTestServer({ users: { ann: [] }, now: () => clock.time, ...options });
  const login = (username, password = PASSWORD, headers = {}) =>
    server.anonymous.send('POST', '/login', { username, password }, headers);
  const statusWith = async (token) =>
    (await new Client(server.url, token).send('GET', '/me')).status;
  return { server, clock, login, statusWith };
}

test('a username keeps its case and signs in without it, and no secret is stored', async () => {
  const { server, login } = await start();
  const added = { username: 'Zoë', password: 'crème brûlée', groups: ['notYetInTheApp'] };
  const user = await server.admin.call('POST', '/users', added);

  const { body } = await login('ZOË ', added.password.normalize('NFD'));
  expect(body).toEqual({ token: expect.stringMatching(/^[\w-]{40,}$/), user });
  expect(user).toEqual({
    username: 'Zoë',
    displayName: 'Zoë',
    email: null,
    groups: ['notYetInTheApp'],
    admin: false,
    active: true,
  });
  expect((await server.admin.call('GET', '/users')).users).toContainEqual(user);
  for (const file of (await readdir(server.data)).filter((name) => name !== 'files')) {
    if (file.endsWith('-shm')) continue;
    const text = await readFile(join(server.data, file), 'utf8');
    expect(text.includes(body.token) || text.includes(added.password)).toBe(false);
  }
});

test('a group that the published app lacks is kept, with a warning', async () => {
  const { server } = await start({ app: { format: 1, userGroups: ['staff'] } });
  const added = { username: 'bob', password: PASSWORD, groups: ['staff', 'staf'] };
  expect(await server.admin.call('POST', '/users', added)).toMatchObject({
    groups: added.groups,
    warnings: [expect.stringContaining('"staf"')],
  });
  const mended = await server.admin.call('PATCH', '/users/bob', { groups: ['staff'] });
  expect(mended).not.toHaveProperty('warnings');
});

test('an unknown user, an inactive one and a wrong password get one answer', async () => {
  const { login } = await start({ users: { ann: [], gone: { active: false } } });
  const { status, body } = await login('ann', 'not the one');
  expect(status).toBe(401);
  for (const attempt of [['nobody'], ['gone'], ['ann', 'x'.repeat(2_000)]]) {
    expect(await login(...attempt)).toMatchObject({ status, body });
  }
});

test('a sign-in lasts while it is used, and an API token while it is not', async () => {
  const { server, clock, statusWith } = await start();
  const [used, idle] = [server.as('ann').token, server.admin.token];
  const api = await server.as('ann').call('POST', '/tokens', { name: 'ERP' });

  for (let round = 0; round < 2; round++) {
    clock.time += 89 * DAY;
    expect(await statusWith(used)).toBe(200);
    await server.restart();
  }
  expect(await statusWith(idle)).toBe(401);
  expect(await statusWith(used)).toBe(200);
  clock.time += 91 * DAY;
  expect([await statusWith(used), await statusWith(api.token)]).toEqual([401, 200]);
});

test('signing in leaves the config alone, so that no device has to catch up', async () => {
  const { server, login } = await start();
  const before = server.core.committer.head;
  expect((await login('ann')).status).toBe(200);
  expect(server.core.committer.head).toEqual(before);
});

const patchAnn = (change) => (server) => server.admin.call('PATCH', '/users/ann', change);

test.each([
  ['signing out', [401, 200, 200], (server) => server.as('ann').call('POST', '/logout')],
  ['revoking', [200, 200, 401], (server, id) => server.as('ann').call('DELETE', `/tokens/${id}`)],
  [
    'revoking by another',
    [200, 200, 200],
    (server, id) => server.admin.send('DELETE', `/tokens/${id}`),
  ],
  [
    'her new password',
    [200, 401, 401],
    (server) =>
      server.as('ann').call('PUT', '/me/password', { current: PASSWORD, password: 'a new one' }),
  ],
  ['a password from an admin', [401, 401, 401], patchAnn({ password: 'a new one' })],
  ['a new name', [200, 200, 200], patchAnn({ displayName: 'Ann B.' })],
  [
    'a spell of inactivity',
    [401, 401, 401],
    async (server) => {
      for (const active of [false, true]) await patchAnn({ active })(server);
    },
  ],
])('after %s, this sign-in, another and an API token give %j', async (_event, expected, act) => {
  const { server, login, statusWith } = await start();
  const { token, ...listed } = await server.as('ann').call('POST', '/tokens', { name: 'ERP' });
  const tokens = [server.as('ann').token, (await login('ann')).body.token, token];
  expect(await server.as('ann').call('GET', '/tokens')).toEqual({ tokens: [listed] });
  expect(await Promise.all(tokens.map(statusWith))).toEqual([200, 200, 200]);

  await act(server, listed.id);
  expect(await Promise.all(tokens.map(statusWith))).toEqual(expected);
});

test('a request whose body is held back does not outlive its rights', async () => {
  const { server } = await start({ users: { ann: { admin: true } } });
  await server.as('ann').call('GET', '/me');
  const held = request(`${server.url}/api/users/ann`, {
    method: 'PATCH',
    headers: { authorization: `Bearer ${server.as('ann').token}`, expect: '100-continue' },
    agent: false,
  });
  await once(held, 'continue');
  await patchAnn({ admin: false })(server);

  const [response] = await once(held.end('{"admin":true}'), 'response');
  expect(response.resume().statusCode).toBe(403);
});

test('G4: two admins who demote themselves at once leave one', async () => {
  const { server } = await start({ users: { ann: { admin: true } } });
  const replies = await Promise.all(
    ['ann', 'admin'].map((name) =>
      server.as(name).send('PATCH', `/users/${name}`, { admin: false }),
    ),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  const demoted = replies.find(({ status }) => status === 200).body.username;
  expect((await server.as(demoted).send('GET', '/users')).status).toBe(403);
});

describe('throttling', () => {
  test('guesses sent at once stop at the limit, and lock nobody else out', async () => {
    const { clock, login } = await start({ trustProxy: '127.0.0.1' });
    const guesses = Array.from({ length: MAX_FAILURES.pair + 3 }, () => login('ann', 'a guess'));
    const statuses = (await Promise.all(guesses)).map(({ status }) => status).sort();
    expect(statuses).toEqual([...Array(MAX_FAILURES.pair).fill(401), 429, 429, 429]);

    const refused = await login('ANN');
    expect(refused).toMatchObject({ status: 429, body: { error: { code: 'throttled' } } });
    expect(refused.headers.get('retry-after')).toBe('900');
    expect((await login('admin')).status).toBe(200);
    expect((await login('ann', PASSWORD, { 'x-forwarded-for': '192.0.2.1' })).status).toBe(200);
    clock.time += 15 * MINUTE;
    expect((await login('ann')).status).toBe(200);
  });

  test.each([
    ['address', 'username'],
    ['username', 'address'],
  ])(
    'one %s is stopped across many of the other, but for familiar pairs',
    async (fixed, varied) => {
      const { core } = (await start()).server;
      const throttle = new Throttle(core);
      const attempt = (other) => ({ [fixed]: 'one', [varied]: String(other) });
      await core.committer.write(async ({ sql }) => {
        await throttle.succeed(sql, attempt('familiar'));
        for (let index = 0; index < MAX_FAILURES[fixed]; index++) {
          await throttle.check(sql, attempt(index));
          await throttle.count(sql, attempt(index));
        }
      });
      const { reader } = core.database;
      await expect(throttle.check(reader, attempt('new'))).rejects.toThrow(Throttled);
      await expect(throttle.check(reader, attempt('familiar'))).resolves.toBeUndefined();
    },
  );

  test('neither a restart nor an address that the caller claims starts the count again', async () => {
    const { server, login } = await start();
    const from = (index) => ({ 'x-forwarded-for': `192.0.2.${index}` });
    for (let index = 0; index < MAX_FAILURES.pair; index++) await login('ann', 'no', from(index));
    await server.restart();
    expect((await login('ann', PASSWORD, from(99))).status).toBe(429);
  });
});

describe('the set-up link', () => {
  async function fresh() {
    const { server, clock } = await start({ isFresh: true, users: {} });
    const token = new URL(server.setupLink).hash.slice(1);
    const setUp = (more) =>
      server.anonymous.send('POST', '/setup', { token, password: PASSWORD, ...more });
    const isNeeded = async () => (await server.anonymous.call('GET', '/setup')).needed;
    return { server, clock, setUp, isNeeded };
  }

  test('makes one admin, with the sample that was asked for', async () => {
    const { server, setUp, isNeeded } = await fresh();
    const replies = await Promise.all([1, 2].map(() => setUp({ sample: 'inspections' })));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 403]);

    const { token } = replies.find(({ status }) => status === 200).body;
    expect((await new Client(server.url, token).call('GET', '/app')).label).toBe(
      'Site inspections',
    );
    expect(await isNeeded()).toBe(false);
    await server.restart();
    expect(server.setupLink).toBeUndefined();
  });

  test('works on another server than the one that printed it', async () => {
    const { server, setUp } = await fresh();
    await server.restart();
    expect((await setUp()).status).toBe(200);
  });

  test.each([
    ['a wrong token', 403, { token: 'guess' }, 0],
    ['an hour late', 403, {}, 60 * MINUTE],
    ['a short password', 422, { password: 'short' }, 0],
    ['an unknown sample', 404, { sample: 'none' }, 0],
  ])('makes none for %s', async (_fault, status, more, delay) => {
    const { clock, setUp, isNeeded } = await fresh();
    clock.time += delay;
    expect((await setUp(more)).status).toBe(status);
    expect(await isNeeded()).toBe(true);
  });
});
