import { expect, test } from 'vitest';
import { jobsApp, startJobs } from './testing/jobs';

const held = ({ replica }) =>
  replica
    .documents('job')
    .map(({ id }) => id)
    .sort();

test('G7: an offline filter on TODAY() moves on as the app’s clock passes midnight', async () => {
  const { world, server, tablet } = await startJobs((job, app) => {
    app.timezone = 'Asia/Kolkata';
    job.offline = { filter: 'due = TODAY()' };
  });
  await server.edit('x', { due: '2027-04-03' });
  await server.edit('y', { due: '2027-04-04' });
  const heldAt = async (time) => {
    server.now = Date.parse(time);
    server.hub.heartbeat();
    await world.settle();
    return held(tablet);
  };

  expect(await heldAt('2027-04-03T23:59:50+05:30')).toEqual(['x']);
  expect(await heldAt('2027-04-04T00:00:02+05:30')).toEqual(['y']);
});

test('G7: a device keeps the most recently changed documents, up to its limit', async () => {
  const { world, server, tablet } = await startJobs((job) => (job.offline = { limit: 2 }));
  expect(tablet.replica.holdsAll('job')).toBe(true);
  const heldAfter = async (change) => {
    server.now += 1_000;
    await change();
    await world.settle();
    return held(tablet);
  };

  expect(await heldAfter(() => server.edit('y', { p: 'Later' }))).toEqual(['x', 'y']);
  expect(await heldAfter(() => server.create('job', 'z', { worker: 'ann' }))).toEqual(['y', 'z']);
  expect(tablet.replica.holdsAll('job')).toBe(false);
  expect(await heldAfter(() => server.edit('x', { p: 'Back' }))).toEqual(['x', 'z']);
  expect(await heldAfter(() => server.edit('z', { worker: 'bob' }))).toEqual(['x', 'y']);
  expect(tablet.replica.holdsAll('job')).toBe(true);
});

test('G6 G7: a field that a new version hides leaves the device’s storage', async () => {
  const { world, server, tablet } = await startJobs();
  await server.edit('x', { q: 'Soon secret' });
  await world.settle();
  const storage = async () => {
    const { pages, states } = await tablet.stored();
    return JSON.stringify(pages) + Buffer.concat(states.map(({ bytes }) => bytes)).toString();
  };
  expect((await storage()).match(/Soon secret/g)).toHaveLength(2);

  const hide = (job) => job.accessGroups[0].grants.forEach((grant) => grant.except.push('q'));
  await server.publish(jobsApp(hide));
  await world.settle();
  expect(await storage()).not.toContain('Soon secret');
});

test('G7: storage that is wiped in mid-sync is filled again, with nothing skipped', async () => {
  const { world, server, tablet } = await startJobs();
  await tablet.wipe();
  await tablet.tab.type('z', { p: 'Typed afterwards' }, 'job');
  await server.setUser('bob', { displayName: 'Bob' });
  await world.settle();

  expect(held(tablet)).toEqual(['x', 'y']);
});

test.each([
  ['due <= TODAY()', 0],
  ['_createdAt <= NOW()', 2],
])('an hour later, the offline filter %s has %i documents sent again', async (filter, count) => {
  const { world, server, tablet } = await startJobs((job) => (job.offline = { filter }));
  for (const id of ['x', 'y']) await server.edit(id, { due: '2027-04-03' });
  await world.settle();
  const frames = world.listenTo(tablet);
  server.now += 3_600_000;
  server.hub.heartbeat();
  await world.settle();
  expect(held(tablet)).toEqual(['x', 'y']);
  expect(frames.flatMap(({ wholes }) => wholes ?? [])).toHaveLength(count);
});
