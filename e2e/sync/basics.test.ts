import { expect, test, vi } from 'vitest';
import { loadEngine } from '../../client/replica/engine';
import { startJobs } from './testing/jobs';

test('G7: a first sync brings the app and what its user may see', async () => {
  const { world, tablet } = await startJobs();
  const other = await world.addDevice('bob');

  expect(tablet.replica).toMatchObject({ connection: 'online', isFilled: true });
  expect(tablet.replica.documents('job').map(({ id }) => id)).toEqual(['x', 'y']);
  expect(tablet.replica.document('x').fields).not.toHaveProperty('cost');
  expect(other.replica.documents('job')).toEqual([]);
});

test('an edit shows at once, gets its verdict, and appears live in the office', async () => {
  const { world, tablet } = await startJobs();
  const office = await world.addDevice('olga');

  const { command } = await tablet.tab.save('x', { p: 'Rust', notes: 'On the hinge.' });
  expect(tablet.replica.document('x')).toMatchObject({ version: 1, fields: { p: 'Rust' } });
  expect(tablet.replica.syncState('x')).toBe('sending');

  await world.settle();
  expect(tablet.tab.verdicts).toMatchObject([{ command, state: 'applied' }]);
  expect(tablet.replica.syncState('x')).toBe('received');
  expect(office.replica.document('x')).toMatchObject({
    version: 2,
    fields: { p: 'Rust', notes: 'On the hinge.', cost: '99' },
  });
});

test('G1: a draft and the outbox outlive a killed page', async () => {
  const { server, tablet } = await startJobs();
  tablet.goOffline();
  await tablet.tab.type('x', { p: 'Half a thought' });
  await tablet.tab.send('y', { action: 'submit' });

  await tablet.restart();
  expect(tablet.replica.draft('x').fields).toEqual({ p: 'Half a thought' });
  expect(tablet.replica.document('y').status).toBe('submitted');

  await tablet.goOnline();
  expect(server.document('y').status).toBe('submitted');
});

test('G1: a fault in predicting a command keeps neither the app from starting nor it from leaving', async () => {
  const { world, server, tablet } = await startJobs();
  tablet.goOffline();
  await tablet.tab.save('x', { p: 'Queued' });

  const fault = new TypeError('Unforeseen');
  vi.spyOn(await loadEngine(), 'execute').mockRejectedValueOnce(fault);
  await tablet.restart();
  expect(world.errors.splice(0)).toEqual([fault]);
  expect(tablet.replica.isUndecided('x')).toBe(true);

  await tablet.goOnline();
  expect(server.document('x').fields.p).toBe('Queued');
});
