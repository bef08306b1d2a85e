import { expect, test } from 'vitest';
import { startJobs } from './testing/jobs';
import { idle } from './testing/turns';

test('two tabs share one connection, and the second takes over when the first is killed', async () => {
  const { world, server, tablet } = await startJobs();
  const [first, second] = [tablet.tab, await tablet.openTab()];
  await second.save('x', { p: 'From the second' });
  await world.settle();
  expect(tablet.wires).toHaveLength(1);
  expect(first.replica.document('x')).toMatchObject({ version: 2 });
  expect(second.verdicts).toEqual(first.verdicts);

  await second.send('x', { action: 'tally' });
  await world.deliverUp();
  first.kill();
  await world.settle();
  expect(second.replica).toMatchObject({ connection: 'online', outbox: [] });
  expect(server.document('x').fields.count).toBe(1);
});

test('G1: saving in one tab keeps what another has just stored in the same form', async () => {
  const { world, server, tablet } = await startJobs();
  const [first, second] = [tablet.tab, await tablet.openTab()];
  await first.type('x', { p: 'First' });
  await idle();
  second.post = () => undefined;
  await second.type('x', { q: 'Second' });
  await first.send('x');
  await world.settle();

  expect(server.document('x').fields).toMatchObject({ p: 'First', q: 'Second' });
});

test('G1: a tab that queues a command does not pass over one that it was never told of', async () => {
  const { world, server, tablet } = await startJobs();
  const [first, second] = [tablet.tab, await tablet.openTab()];
  second.post = () => undefined;
  for (const tab of [first, second, first]) await tab.send('x', { action: 'tally' });
  expect(first.replica.outbox).toHaveLength(3);
  expect(first.replica.document('x').fields.count).toBe(3);
  await world.settle();

  expect(server.document('x').fields.count).toBe(3);
});

test('work that a tab stored just before it was killed is sent at the next heartbeat', async () => {
  const { world, server, tablet } = await startJobs();
  const second = await tablet.openTab();
  second.post = () => undefined;
  await second.save('x', { p: 'Last words' });
  second.kill();
  server.hub.heartbeat();
  await world.settle();

  expect(server.document('x').fields.p).toBe('Last words');
});

test('G2 G7: without locks every tab syncs, and nothing is applied twice', async () => {
  const { world, server } = await startJobs();
  const tablet = await world.addDevice('ann', { hasLocks: false });
  await tablet.openTab();
  for (const tab of [...tablet.tabs, ...tablet.tabs]) {
    await tab.send('x', { action: 'tally' });
    await world.deliverUp();
    world.network.deliverAll();
  }
  await world.settle();

  for (const holder of [server, ...tablet.tabs.map(({ replica }) => replica)]) {
    expect(holder.document('x')).toMatchObject({ version: 5, fields: { count: 4 } });
  }
});
