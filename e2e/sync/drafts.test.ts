import { expect, test } from 'vitest';
import { Batch } from '../../client/replica/outbox';
import { jobsApp, startJobs } from './testing/jobs';
import { turns } from './testing/turns';

const submit = { action: 'submit' };

function addLines(job, columns) {
  job.fields.push({
    name: 'items',
    type: 'lines',
    fields: columns.map((name) => ({ name, type: 'text' })),
  });
}

const withLines = (job) => addLines(job, ['name', 'unit']);

test('G8: typing on while Save is being stored is no clash with oneself', async () => {
  const { world, server, tablet } = await startJobs();
  await tablet.tab.type('x', { p: 'Rus' });
  const saving = tablet.tab.send('x');
  await turns(1);
  await Promise.all([tablet.tab.type('x', { p: 'Rust' }), saving]);
  await tablet.tab.send('x');
  await world.settle();

  expect(server.document('x').fields.p).toBe('Rust');
  expect(tablet.replica.inbox).toEqual([]);
});

test('G9: a change that arrives underneath a draft counts as unseen', async () => {
  const { world, server, tablet } = await startJobs(withLines);
  await tablet.tab.type('x', { items: [{ _id: 'mine', name: 'Gate' }] });
  await server.edit('x', { items: [{ _id: 'theirs', name: 'Fence' }] }, 'olga');
  await world.settle();
  await tablet.tab.send('x', submit);
  await world.settle();
  expect(tablet.replica.inbox).toMatchObject([{ problem: { changes: [{ line: 'theirs' }] } }]);

  await tablet.replica.applyEntry(tablet.replica.inbox[0]);
  await world.settle();
  const items = [{ name: 'Fence' }, { name: 'Gate' }];
  expect(server.document('x')).toMatchObject({ status: 'submitted', fields: { items } });
});

test('G9: a Submit whose draft clashes goes to the inbox, and through with one tap', async () => {
  const { world, server, tablet } = await startJobs();
  await tablet.tab.type('x', { p: 'Mine' });
  await server.edit('x', { p: 'Theirs' }, 'olga');
  await world.settle();
  await tablet.tab.send('x', submit);
  await world.settle();
  await tablet.replica.applyEntry(tablet.replica.inbox[0]);
  await world.settle();

  expect(server.document('x')).toMatchObject({ status: 'submitted', fields: { p: 'Mine' } });
});

test('G9: trying again asks a question anew, if its values have changed', async () => {
  const { world, server, tablet } = await startJobs((job) =>
    job.actions[0].rules.push({ rule: 'confirmDialog', message: 'Submit {{F["count"]}}?' }),
  );
  tablet.goOffline();
  await tablet.tab.send('x', { ...submit, answers: { confirm: true } });
  await server.edit('x', { count: 4000 }, 'olga');
  await tablet.goOnline();
  await tablet.replica.applyEntry(tablet.replica.inbox[0]);
  await world.settle();
  expect(tablet.replica.inbox).toMatchObject([
    { problem: { question: { message: 'Submit 4000?' } } },
  ]);

  await tablet.replica.applyEntry(tablet.replica.inbox[0], { confirm: true });
  await world.settle();
  expect(server.document('x').status).toBe('submitted');
});

test('G8: using one’s own value in two clashes, one after the other, leaves the later', async () => {
  const { world, server, tablet } = await startJobs();
  tablet.goOffline();
  for (const count of [4, 6]) await tablet.tab.save('x', { count });
  await server.edit('x', { count: 5 }, 'olga');
  await tablet.goOnline();
  expect(tablet.replica.inbox).toHaveLength(2);
  for (const entry of tablet.replica.inbox) await tablet.replica.applyEntry(entry);
  await world.settle();
  expect([server.document('x').fields.count, tablet.replica.inbox]).toEqual([6, []]);
});

test('an action that waits for the server keeps no earlier one from being used again', async () => {
  const { tablet } = await startJobs((job) => {
    job.actions.push({ name: 'recall', from: { submitted: ['worker'] }, to: 'draft' });
    job.actions[2].rules.unshift({ rule: 'terminate', when: 'F["cost"] = NULL' });
  });
  tablet.goOffline();
  for (const action of ['submit', 'recall', 'tally']) await tablet.tab.send('x', { action });
  expect(tablet.replica.isUndecided('x')).toBe(true);
  const { offers } = await tablet.replica.preview({ type: 'job', document: 'x', isNew: false });
  expect(offers.map(({ problem }) => problem)).toEqual([undefined, undefined]);
});

test('G8: trying again overrules only the value that the refusal showed', async () => {
  const { world, server, tablet } = await startJobs();
  await server.edit('x', { p: 'Shown' }, 'olga');
  await tablet.tab.type('x', { p: 'Mine' });
  await tablet.tab.send('x', submit);
  await world.settle();
  await server.edit('x', { p: 'Never shown' }, 'olga');
  await world.settle();

  await tablet.replica.correctEntry(tablet.replica.inbox[0]);
  await tablet.tab.send('x');
  await world.settle();
  expect(tablet.replica.inbox).toMatchObject([
    { clashes: [{ mine: 'Mine', theirs: 'Never shown' }] },
  ]);
});

test.each(['applyEntry', 'correctEntry'])(
  'G1: %s keeps the value of a removed field',
  async (settle) => {
    const { world, server, tablet } = await startJobs();
    await tablet.tab.save('x', { p: 'Removed', q: 'Kept' });
    await server.publish(jobsApp((job) => job.fields.splice(1, 1)));
    await world.settle();

    await tablet.replica[settle](tablet.replica.inbox[0]);
    await tablet.tab.send('x');
    await world.settle();
    expect(server.document('x').fields.q).toBe('Kept');
    expect(tablet.replica.inbox).toMatchObject([{ command: { fields: { p: 'Removed' } } }]);
  },
);

test('G1: correcting an entry keeps its lines beside those typed since', async () => {
  const { world, server, tablet } = await startJobs(withLines);
  await server.edit('x', { q: 'News' });
  await tablet.tab.type('x', { items: [{ _id: 'a', name: 'Refused' }] });
  await tablet.tab.send('x', submit);
  await world.settle();
  await tablet.tab.type('x', { items: [{ _id: 'b', name: 'Typed since' }] });

  await tablet.replica.correctEntry(tablet.replica.inbox[0]);
  await tablet.tab.send('x');
  await world.settle();
  expect(server.document('x').fields.items).toMatchObject([{ _id: 'b' }, { _id: 'a' }]);
  expect(tablet.replica.inbox).toEqual([]);
});

test('G1: "use mine" for a line that has since been removed asks again', async () => {
  const { world, server, tablet } = await startJobs(withLines);
  const items = (name) => ({ items: [{ _id: 'a', name }] });
  await server.edit('x', items('First'));
  await world.settle();
  await server.edit('x', items('Theirs'));
  await tablet.tab.save('x', items('Mine'));
  await world.settle();
  await server.edit('x', { items: null });
  await world.settle();

  await tablet.replica.applyEntry(tablet.replica.inbox[0]);
  await world.settle();
  expect(tablet.replica.inbox).toMatchObject([
    { clashes: [{ mine: { name: 'Mine' }, theirs: null }] },
  ]);
});

test('G8: a new line that is sent again does not overwrite later edits to it', async () => {
  const { world, server, tablet } = await startJobs(withLines);
  await tablet.tab.type('x', { items: [{ _id: 'a', name: 'Mine', unit: 'kg' }] });
  await server.publish(jobsApp((job) => addLines(job, ['name'])));
  await world.settle();
  await tablet.tab.send('x');
  await world.settle();
  await server.edit('x', { items: [{ _id: 'a', name: 'Theirs' }] });
  await server.publish(jobsApp(withLines));
  await world.settle();

  await tablet.replica.applyEntry(tablet.replica.inbox[0]);
  await world.settle();
  expect(server.document('x').fields.items).toEqual([{ _id: 'a', name: 'Theirs', unit: 'kg' }]);
});

test('G11: a new document’s draft can be sent after one of its fields is hidden', async () => {
  const { world, server, tablet } = await startJobs();
  await tablet.tab.type('z', { worker: 'ann', p: 'Kept', q: 'Hidden' }, 'job');
  await server.publish(
    jobsApp((job) => job.accessGroups[0].grants.forEach((it) => it.except.push('q'))),
  );
  await world.settle();
  await tablet.tab.send('z');
  await world.settle();

  expect(server.document('z').fields.p).toBe('Kept');
  expect(tablet.replica.inbox).toMatchObject([{ command: { fields: { q: 'Hidden' } } }]);
});

test('a second tap on Try again does nothing', async () => {
  const { world, server, tablet } = await startJobs();
  await server.edit('x', { q: 'News' });
  await tablet.tab.send('x', submit);
  await world.settle();
  const [entry] = tablet.replica.inbox;
  await Promise.all([tablet.replica.applyEntry(entry), tablet.replica.applyEntry(entry)]);
  await world.settle();

  expect(server.document('x').status).toBe('submitted');
  expect(tablet.replica.inbox).toEqual([]);
});

test('G9: a stale Submit can be tried again from its user’s other device', async () => {
  const { world, server, tablet } = await startJobs();
  const phone = await world.addDevice('ann');
  await server.edit('x', { q: 'News' }, 'olga');
  await tablet.tab.save('x', { p: 'Her own' });
  await tablet.tab.send('x', submit);
  await world.settle();
  expect(phone.replica.inbox).toMatchObject([{ problem: { changes: [{ field: 'q' }] } }]);

  await phone.replica.applyEntry(phone.replica.inbox[0]);
  await world.settle();
  expect(server.document('x').status).toBe('submitted');
  expect(tablet.replica.inbox).toEqual([]);
});

test('G1: a long batch is stored in one transaction with the file that its last command owes', async () => {
  const { tablet } = await startJobs();
  tablet.goOffline();
  const { device } = tablet.replica;
  const batch = new Batch(device);
  const edit = (p) => batch.add({ kind: 'edit', type: 'job', document: 'x', fields: { p } });
  for (let count = 0; count < 300; count += 1) edit(String(count));
  edit([{ hash: 'a'.repeat(64) }]);
  await batch.store();
  expect(await tablet.stored()).toMatchObject({
    outbox: { length: 301 },
    owed: [{ document: 'x' }],
  });
});
