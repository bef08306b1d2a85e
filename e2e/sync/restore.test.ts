import { IDBKeyRange } from 'fake-indexeddb';
import { expect, test } from 'vitest';
import { forgetOld } from '../../client/replica/give-back';
import { DeviceDatabase } from '../../client/replica/database';
import { retryReplays } from '../../server/replay/offers';
import { restoreState } from '../../server/replay/state';
import { startJobs } from './testing/jobs';

const DAY = 86_400_000;

/** Ann's tablet and Olga's, and a backup from before either has done anything. */
async function startBackedUp(change?) {
  const { world, server, tablet } = await startJobs(change);
  const office = await world.addDevice('olga');
  const restore = await world.backUp();
  async function work(step) {
    server.now += 1_000;
    await step();
    await world.settle();
  }
  return { world, server, tablet, office, restore, work };
}

test('G11: an approval that comes back before its job was submitted waits, and then applies by itself', async () => {
  const { world, server, tablet, office, restore, work } = await startBackedUp();
  await work(() => tablet.tab.save('x', { p: 'Checked' }));
  await work(() => tablet.tab.send('x', { action: 'submit' }));
  await work(() => office.tab.send('x', { action: 'approve' }));
  const [before, history] = [server.document('x'), server.history('x')];

  tablet.goOffline();
  await restore();
  await world.settle();
  expect(server.document('x').status).toBe('draft');
  expect(office.replica.inbox).toMatchObject([{ command: { action: 'approve' } }]);

  await tablet.goOnline();
  expect(server.document('x')).toEqual(before);
  expect(server.history('x')).toEqual(history);
  expect(office.replica.inbox).toEqual([]);
  expect(office.replica.document('x').status).toBe('approved');
});

test('G11: an admin can stop waiting for a device that never comes back', async () => {
  const { world, server, tablet, office, restore, work } = await startBackedUp();
  await work(() => tablet.tab.save('x', { p: 'Lost with the tablet' }));
  await work(() => office.tab.save('x', { q: 'From the office' }));
  tablet.goOffline();
  await restore();
  await world.settle();
  expect((await restoreState(server.core)).replays.first).toMatchObject([{ obstacle: 'earlier' }]);

  await retryReplays(server.core, 'earlier');
  expect(server.document('x').fields.q).toBe('From the office');
  expect(server.inbox()).toEqual([]);
});

test('G11: unsent work goes after what it was built on', async () => {
  const { server, tablet, restore, work } = await startBackedUp();
  await work(() => tablet.tab.save('new', { worker: 'ann', p: 'First' }, 'job'));
  tablet.goOffline();
  await tablet.tab.save('new', { p: 'Second' });
  await restore();
  await tablet.goOnline();
  expect(server.document('new').fields.p).toBe('Second');
  expect(server.inbox()).toEqual([]);
});

test('G1 G11: a replay meets the rights of today, and applies once they are back', async () => {
  const { server, tablet, restore, work } = await startBackedUp();
  await work(() => tablet.tab.save('x', { p: 'Mine' }));
  tablet.goOffline();
  await restore();
  await server.edit('x', { worker: 'bob' });
  await tablet.goOnline();
  expect(tablet.replica.inbox).toMatchObject([
    { command: { fields: { p: 'Mine' } }, problem: { code: 'not_found' } },
  ]);

  await server.edit('x', { worker: 'ann' });
  await retryReplays(server.core, 'refused');
  expect(server.document('x').fields.p).toBe('Mine');
  expect(server.inbox()).toEqual([]);
});

test.each(['sent', 'unsent'])(
  'G9: a %s Submit is stale after a change since the restore',
  async (when) => {
    const { server, tablet, restore, work } = await startBackedUp();
    // These are lost, so the version that Ann saw is higher than any after the restore.
    for (const q of ['a', 'b', 'c']) await work(() => server.edit('x', { q }));
    if (when === 'unsent') tablet.goOffline();
    await work(() => tablet.tab.send('x', { action: 'submit' }));
    tablet.goOffline();
    await restore();
    await server.edit('x', { r: 'Unseen' });
    await tablet.goOnline();
    expect(server.document('x').status).toBe('draft');
    expect(tablet.replica.inbox).toMatchObject([{ problem: { code: 'stale' } }]);
  },
);

test('G1 G11: an inbox entry comes back from any device of its user', async () => {
  const { world, server, tablet, restore, work } = await startBackedUp();
  const phone = await world.addDevice('ann');
  tablet.goOffline();
  await tablet.tab.save('x', { p: 'Too late' });
  await work(() => server.act('x', 'submit'));
  await tablet.goOnline();
  const [{ id, command, problem }] = phone.replica.inbox;

  tablet.goOffline();
  await restore();
  await world.settle();
  expect(phone.replica.inbox).toMatchObject([{ id, command, problem }]);
  expect(server.document('x').fields.p ?? null).toBe(null);
});

test('G11: documents get the numbers that they had, and a number is never given twice', async () => {
  const numbered = (job) => job.fields.push({ name: 'number', type: 'sequence' });
  const { world, server, tablet, office, restore, work } = await startBackedUp(numbered);
  await work(() => tablet.tab.save('third', { worker: 'ann' }, 'job'));
  await work(() => office.tab.save('fourth', { worker: 'bob' }, 'job'));
  tablet.goOffline();
  await restore();
  await server.create('job', 'fresh', {});
  await world.settle();
  await tablet.goOnline();
  const numbers = ['third', 'fourth', 'fresh'].map((id) => server.document(id).fields.number);
  expect(numbers).toEqual([3, 4, 5]);
});

test('G11: what no device can replay is shown to admins as the devices had it', async () => {
  const { world, server, tablet, restore, work } = await startBackedUp();
  await work(() => server.create('job', 'imported', { worker: 'bob', p: 'By REST' }));
  await work(() => server.edit('x', { q: 'By REST' }));
  await work(() => tablet.tab.save('y', { p: 'Replayed' }));
  await restore();
  await world.settle();
  expect((await restoreState(server.core)).strays).toMatchObject([
    { document: { id: 'imported', fields: { p: 'By REST' } }, isMissing: true },
    { document: { id: 'x', fields: { q: 'By REST' } }, isMissing: false },
  ]);
  expect((await tablet.stored()).kept.map(({ command }) => command.document)).toEqual(['y']);
});

/** What a device still keeps of saves on these days, when it tidies up after the last. */
async function keptOf(days) {
  const { server, tablet, work } = await startBackedUp();
  const start = server.now;
  for (const day of days) {
    server.now = start + day * DAY;
    await work(() => tablet.tab.save('x', { p: String(day) }));
  }
  const database = new DeviceDatabase('ann', { indexedDB: tablet.indexedDB, IDBKeyRange });
  await forgetOld({ mirror: { database, progress: {} }, now: () => server.now });
  database.close();
  return (await tablet.stored()).kept.map(({ command }) => Number(command.fields.p));
}

test('a device keeps its commands for 30 days', async () => {
  expect(await keptOf([0, 2, 8, 14, 20, 26, 31])).toEqual([2, 8, 14, 20, 26, 31]);
});

test('G11: a clock that leaps ahead makes it forget nothing', async () => {
  expect(await keptOf([0, 1, 45])).toEqual([0, 1, 45]);
});
