import { expect, test, vi } from 'vitest';
import { prune } from '../queue/prune';
import * as store from '../store/audit';
import { PASSWORD, startTestServer } from '../testing/server';

const DAY = 24 * 60 * 60_000;
const SECRET = 'hunter2-hunter2';

/** These change nothing. */
const UNLOGGED = ['POST /api/test'];

async function start(options = {}) {
  const server = await startTestServer({ users: { ann: [] }, ...options });
  const entries = async (query = '') => (await server.admin.call('GET', `/audit?${query}`)).entries;
  return { server, entries };
}

test('every write for admins is logged once, whoever tries it and however it ends', async () => {
  const { server, entries } = await start();
  const { paths } = await server.anonymous.call('GET', '/openapi.json');
  const routes = Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations)
      .filter(([method, { description }]) => method !== 'get' && description === 'For admins.')
      .map(([method]) => `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ':$1')}`),
  );
  expect(routes.length).toBeGreaterThan(20);

  for (const route of routes.filter((it) => !UNLOGGED.includes(it))) {
    const [method, path] = route.replace('/api', '').replace(/:\w+/g, 'none').split(' ');
    for (const username of ['ann', 'admin']) {
      const [before] = await entries('limit=1');
      const { body } = await server.as(username).send(method, path, {});
      const [added, previous] = await entries('limit=2');
      expect(added).toMatchObject({ route, username, refusal: body.error?.code ?? null });
      expect(previous).toEqual(before);
    }
  }
  const count = (await entries('limit=1000')).length;
  await server.anonymous.send('POST', '/queue/hold');
  expect(await entries('limit=1000')).toHaveLength(count);
});

test('G6: an entry says who did what to whom, and holds no secret', async () => {
  const { server, entries } = await start();
  const { admin, anonymous } = server;
  await admin.call('POST', '/users', { username: 'bob', password: SECRET, groups: ['a', 'b'] });
  await admin.call('PATCH', '/users/bob', { admin: true, password: SECRET });
  await admin.call('PUT', '/secrets/erp', { value: SECRET });
  await admin.publish({ format: 1, label: 'First' });
  await admin.send('POST', '/users', { username: SECRET, [SECRET]: true });
  await anonymous.send('POST', '/login', { username: SECRET, password: SECRET });
  await anonymous.send('POST', '/login', { username: 'ANN', password: SECRET });
  const tokens = [
    await anonymous.call('POST', '/login', { username: 'ann', password: PASSWORD }),
    await server.as('ann').call('POST', '/tokens', { name: 'ERP' }),
    await admin.call('POST', '/enrolments', { username: 'ann' }),
    await admin.call('POST', '/users/ann/reset'),
  ].map(({ token }) => token);
  await admin.call('PUT', '/mail', { host: '127.0.0.1', password: SECRET, from: 'a@example.test' });
  await admin.send('POST', '/users/import', `username,password\ncy,${SECRET}\n`);

  const log = (await entries()).reverse();
  expect(log).toMatchObject([
    { act: 'Add a user', username: 'admin', subject: 'bob', details: { groups: 'a, b' } },
    { act: 'Change a user', address: '127.0.0.1', details: { admin: true, alsoSent: 'password' } },
    { act: 'Set a secret', subject: 'erp' },
    { route: 'PUT /api/app', details: { version: 1 } },
    { act: 'Add a user', refusal: 'invalid' },
    { act: 'Sign in', username: null, subject: null, refusal: 'unauthorized' },
    { act: 'Sign in', username: null, subject: 'ann', refusal: 'unauthorized' },
    { act: 'Sign in', username: 'ann', refusal: null, details: { method: 'password' } },
    { route: 'POST /api/tokens', username: 'ann', subject: 'ERP' },
    { route: 'POST /api/enrolments', subject: 'ann' },
    { act: 'Make a reset link', subject: 'ann' },
    { act: 'Set the mail server', details: { host: '127.0.0.1' } },
    { route: 'POST /api/users/import', refusal: null },
  ]);
  for (const secret of [SECRET, PASSWORD, ...tokens]) {
    expect(JSON.stringify(log)).not.toContain(secret);
  }
});

test('an import of users from the screen is logged, and its preview is not', async () => {
  const { server, entries } = await start();
  const { id } = await server.admin.call('POST', '/imports', 'username\ncy\n');
  for (const preview of [true, false]) {
    await server.admin.call('PUT', `/imports/${id}`, { preview });
  }
  expect(await entries()).toMatchObject([{ username: 'admin', details: { preview: false } }]);
});

test('an act whose entry cannot be written does not happen, and a resend adds none', async () => {
  const { server, entries } = await start();
  const hold = () => server.admin.send('POST', '/queue/hold', {}, { 'idempotency-key': 'once' });
  vi.spyOn(store, 'addAuditEntry').mockRejectedValueOnce(new Error('The disk is full.'));
  expect((await hold()).status).toBe(500);
  expect(server.errors.splice(0)).toHaveLength(1);
  expect((await server.admin.call('GET', '/queue')).held).toBe(false);

  await Promise.all([hold(), hold()]);
  await hold();
  expect((await entries()).map(({ refusal }) => refusal)).toEqual([null, 'internal']);
});

test('the log is for admins, filters, pages, and is kept for a stated time', async () => {
  const clock = { time: Date.parse('2027-01-01') };
  const { server, entries } = await start({ now: () => clock.time, limits: { auditDays: 2 } });
  for (const name of ['a', 'b', 'c']) {
    await server.admin.call('PUT', `/secrets/${name}`, { value: 'x' });
    clock.time += DAY;
  }
  await server.as('ann').send('DELETE', '/secrets/a%00');
  const subjects = async (query) => (await entries(query)).map(({ subject }) => subject).join('');

  expect((await server.as('ann').send('GET', '/audit')).status).toBe(403);
  expect(await subjects('name=b')).toBe('b');
  expect(await subjects('name=ANN&refused=true')).toBe('a\ufffd');
  expect(await subjects('since=2027-01-02&until=2027-01-03T01:00:00%2B01:00')).toBe('b');
  const { next } = await server.admin.call('GET', '/audit?act=Set a secret&limit=2');
  expect(await subjects(`act=Set a secret&cursor=${next}`)).toBe('a');
  expect(await server.admin.call('GET', '/audit/acts')).toEqual({
    acts: ['Delete a secret', 'Set a secret'],
  });

  await prune(server.core, new AbortController().signal);
  expect(await subjects('refused=false')).toBe('cb');
});
