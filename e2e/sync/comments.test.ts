import { expect, test } from 'vitest';
import { startJobs } from './testing/jobs';

test('a comment waits only for its document to be created, and holds nothing up', async () => {
  const { tablet } = await startJobs();
  const { replica, tab } = tablet;
  tablet.goOffline();
  const create = await tab.save('z', { worker: 'ann' }, 'job');
  await replica.comment({ type: 'job', document: 'z', comment: 'New today' });
  const edit = await tab.save('z', { p: 'Rust' });
  await replica.comment({ type: 'job', document: 'z', comment: 'Worse inside' });
  await tab.send('z', { action: 'submit' });

  const waits = replica.outbox.map(({ after }) => after?.[0]);
  expect(waits).toEqual([undefined, create.command, create.command, create.command, edit.command]);
  await tablet.goOnline();
  expect(replica.inbox).toEqual([]);
  expect(replica.document('z').comments).toMatchObject([
    { text: 'New today' },
    { text: 'Worse inside' },
  ]);
});

test('an empty comment is refused on the spot', async () => {
  const { replica } = (await startJobs()).tablet;
  const problem = await replica.comment({ type: 'job', document: 'x', comment: ' ' });
  expect(problem.message).toBe('A comment may not be empty.');
  expect(replica.outbox).toEqual([]);
});
