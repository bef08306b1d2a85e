import { expect, test } from 'vitest';
import { appWith, countsOf, deskAt, note, openFeed } from './testing/feed';

const SAVE = {
  rule: 'saveUser',
  username: 'ITEM["code"]',
  displayName: 'ITEM["name"]',
  email: 'ITEM["email"]',
  groups: 'ITEM["groups"]',
};

async function openDirectory(items, settings = {}) {
  const app = {
    on: { onIdentity: [note('ITEM["code"]'), { ...SAVE, ...settings }] },
    source: { identities: true },
    userGroups: ['fieldStaff', 'managers'],
  };
  const desk = await openFeed(items, app, { users: { olga: ['managers'] } });
  const userNamed = (name) => desk.server.core.committer.config.users.get(name);
  return { ...desk, app, userNamed };
}

test('an identity crawl creates, updates and deactivates users, with their groups', async () => {
  const ann = { code: 'ann', name: 'Ann Öst', email: 'ann@example.test', admin: true };
  const items = [{ ...ann, groups: ['Field Staff', 'Équipe de nuit'] }, { code: 'bob' }];
  const { server, feed, crawl, userNamed } = await openDirectory(items);
  await crawl();
  expect(userNamed('ann')).toMatchObject({
    ...{ displayName: 'Ann Öst', email: ann.email, admin: false, active: true },
    groups: ['fieldStaff', 'Equipe-de-nuit'],
  });

  const groups = [...userNamed('ann').groups, 'managers'];
  await server.admin.call('PATCH', '/users/ann', { groups, active: false });
  feed.items = [{ ...ann, name: 'Ann West', groups: 'fieldStaff' }];
  expect(countsOf(await crawl())).toEqual({ updated: 1, deleted: 1 });
  expect(userNamed('ann'), 'what an admin did stands').toMatchObject({
    ...{ displayName: 'Ann West', active: false },
    groups: ['fieldStaff', 'managers'],
  });
  expect(userNamed('bob').active).toBe(false);

  feed.items.push({ code: 'bob' });
  await crawl();
  expect(userNamed('bob').active).toBe(true);
});

test('a crawl takes over no account unasked, and never that of an admin', async () => {
  const items = ['ADMIN', 'olga', 'no good'].map((code) => ({ code, email: 'eve@example.test' }));
  const wary = await openDirectory(items);
  expect(countsOf(await wary.crawl())).toEqual({ failed: 3 });
  expect((await wary.failures()).map(({ problem }) => problem.message)).toEqual([
    '"admin" is an admin, whose account no crawl may change.',
    expect.stringMatching(/^Username: /),
    'There is already a user "olga", whom this source did not create.',
  ]);
  expect(await wary.notes()).toEqual([]);

  const bold = await openDirectory(items, { takeOver: true });
  expect(countsOf(await bold.crawl())).toEqual({ added: 1, failed: 2 });
  expect(bold.userNamed('olga')).toMatchObject({ email: 'eve@example.test', groups: ['managers'] });
  expect(bold.userNamed('admin').email).toBeNull();
});

test('a rule may keep to the groups that the app lists', async () => {
  const items = [{ code: 'ann', groups: 'Managers; Choir' }];
  const { crawl, userNamed } = await openDirectory(items, { createGroups: false });
  await crawl();
  expect(userNamed('ann').groups).toEqual(['managers']);
});

test('an account outlives a change of its item’s key, and ends with a change of its name', async () => {
  const items = [
    { code: '1', user: 'ann' },
    { code: '2', user: 'bob' },
  ];
  const { feed, crawl, userNamed } = await openDirectory(items, { username: 'ITEM["user"]' });
  await crawl();
  feed.items = [
    { code: '11', user: 'Ann' },
    { code: '2', user: 'bobby' },
  ];
  expect(countsOf(await crawl())).toEqual({ added: 1, updated: 1, deleted: 1 });
  const active = ['ann', 'bob', 'bobby'].map((name) => userNamed(name).active);
  expect(active).toEqual([true, false, true]);
});

test('the accounts that an edited username leaves behind are deactivated', async () => {
  const { app, publish, crawl, userNamed } = await openDirectory([{ code: 'ann' }]);
  await crawl();
  await publish({ ...app, on: { onIdentity: [{ ...SAVE, username: '"nl." & ITEM["code"]' }] } });
  await crawl();
  expect(['ann', 'nl.ann'].map((name) => userNamed(name).active)).toEqual([false, true]);
});

test('a leaver is deactivated whatever else their item holds', async () => {
  const settings = { active: 'NOT ITEM["left"]' };
  const { feed, crawl, userNamed } = await openDirectory([{ code: 'ann' }], settings);
  await crawl();
  feed.items = [{ code: 'ann', left: true, email: 'n/a', groups: '2026 leavers' }];
  expect(countsOf(await crawl())).toEqual({ updated: 1 });
  expect(userNamed('ann').active).toBe(false);
});

test('G6: a newcomer gets a leaver’s account only from an admin', async () => {
  const [john, jane, bob] = ['jsmith', 'jsmith', 'bob'].map((user, code) => ({ code, user }));
  const desk = await openDirectory([john, bob], { username: 'ITEM["user"]' });
  for (const items of [[john, bob], [bob], [bob, jane]]) {
    desk.feed.items = items;
    await desk.crawl();
  }
  expect(desk.userNamed('jsmith').active).toBe(false);
  expect((await desk.failures())[0].problem.message).toMatch('was that of the item "0"');

  await desk.server.admin.call('PATCH', '/users/jsmith', { active: true });
  expect(countsOf(await desk.crawl())).toEqual({ unchanged: 1, added: 1 });
});

test('G6: of two items with one username, the one that holds the account decides', async () => {
  const settings = { username: 'ITEM["user"]', active: 'NOT ITEM["left"]' };
  const { server, feed, crawl, userNamed } = await openDirectory([], settings);
  async function isActiveAfter(contracts, body = {}) {
    const items = Object.entries(contracts).map(([code, left]) => ({ code, left, user: 'js' }));
    feed.items = [...items, { code: 'other', user: 'bob' }];
    await crawl(body);
    return userNamed('js').active;
  }
  expect(await isActiveAfter({ 1: false })).toBe(true);
  expect(await isActiveAfter({ 1: true, 2: false })).toBe(false);
  await server.admin.call('PATCH', '/users/js', { active: true });
  expect(await isActiveAfter({ 1: true, 2: false })).toBe(true);
  expect(await isActiveAfter({ 1: true, 2: false }, { full: true })).toBe(true);
  await isActiveAfter({ 1: true });
  expect(await isActiveAfter({ 1: true })).toBe(false);
});

test('a leaver is deactivated though another source lists them', async () => {
  const desk = await openDirectory([{ code: 'ann' }, { code: 'bob' }]);
  const [stock] = appWith(desk.connector, desk.app).sources;
  await desk.publish({ ...desk.app, sources: [stock, { ...stock, name: 'canteen' }] });
  await desk.crawl();
  expect(countsOf(await deskAt(desk.server, 'canteen').crawl())).toEqual({ failed: 2 });
  desk.feed.items = [{ code: 'bob' }];
  await desk.crawl();
  expect(desk.userNamed('ann').active).toBe(false);
});
