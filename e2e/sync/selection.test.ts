import { expect, test } from 'vitest';
import { heldBy, jobsApp, startJobs } from './testing/jobs';

test('G7: a device keeps the most recently changed documents, up to its limit', async () => {
  const { world, server, tablet } = await startJobs((job) => (job.offline = { limit: 2 }));
  expect(tablet.replica.holdsAll('job')).toBe(true);
  const heldAfter = async (change) => {
    server.now += 1_000;
    await change();
    await world.settle();
    return heldBy(tablet);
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

  expect(heldBy(tablet)).toEqual(['x', 'y']);
});
