import { expect, test } from 'vitest';
import { download, named, openEvidence } from '../files/testing/evidence';
import { connectTablet } from './testing/tablet';

async function start() {
  const { server, ann, olga } = await openEvidence((job) =>
    job.fields.push({ name: 'note', type: 'text' }),
  );
  const { admin } = server;
  const job = await ann.create('job');
  const about = { type: 'job', document: job.id };
  const edit = (id, fields, base) => ({ ...about, id, kind: 'edit', fields, base });
  const load = async (kind, item) =>
    (await admin.call('POST', `/rescue/ann/${kind}s`, { device: 'tablet', [kind]: item })).fate;
  const inbox = async () => (await admin.call('GET', '/inbox')).entries;
  return { server, admin, ann, olga, job, about, edit, load, inbox };
}

test('G2: a rescued command runs once in its author’s name, whoever sends it again', async () => {
  const { admin, ann, job, edit, load } = await start();
  const command = edit('first', { note: 'Rescued' });
  const fates = await Promise.all([load('command', command), load('command', command)]);
  expect(fates.sort()).toEqual(['applied', 'known']);
  await admin.edit(job, { note: 'Corrected' });

  const tablet = await connectTablet(ann);
  tablet.send({ kind: 'command', command });
  const { verdicts } = await tablet.frameWith('verdicts');
  expect(verdicts).toMatchObject([{ command: 'first', state: 'applied' }]);
  expect((await admin.read(job)).fields.note).toBe('Corrected');
  const rescued = (await admin.history(job)).filter(({ cause }) => cause?.includes('rescue file'));
  expect(rescued).toMatchObject([{ user: 'ann' }]);

  const sent = edit('second', { note: 'Sent' });
  tablet.send({ kind: 'command', command: sent });
  await expect.poll(async () => (await admin.read(job)).fields.note).toBe('Sent');
  expect(await load('command', sent)).toBe('known');
});

test('G5: it has its author’s rights, and an admin sees its refusals, clashes and bare actions', async () => {
  const { admin, olga, job, about, edit, load, inbox } = await start();
  await olga.edit(job, { note: 'From the office' });
  expect(await load('command', edit('clash', { note: 'Mine' }, { note: null }))).toBe('inbox');
  await olga.edit(job, { worker: 'bob' });
  expect(await load('command', edit('refused', { note: 'Too late' }))).toBe('inbox');
  expect(await load('command', { ...about, id: 'bare', kind: 'act', action: 'finish' })).toBe(
    'inbox',
  );

  expect(await admin.read(job)).toMatchObject({
    status: 'draft',
    fields: { note: 'From the office' },
  });
  expect(await inbox()).toMatchObject([
    { id: 'clash', user: 'ann', clashes: [{ mine: 'Mine', theirs: 'From the office' }] },
    { id: 'refused', problem: { code: 'not_found' } },
    { id: 'bare', command: { action: 'finish' } },
  ]);
});

test('G1: a draft waits in the inbox once, with its file, until someone applies it', async () => {
  const { admin, olga, job, about, load, inbox } = await start();
  const file = named('A photo');
  await admin.call('PUT', `/rescue/ann/files/${file.hash}?size=${file.size}`, 'A photo');
  const draft = {
    ...about,
    kind: 'edit',
    fields: { note: 'Half', files: [file] },
    base: { note: null },
  };
  expect([await load('draft', draft), await load('draft', draft)]).toEqual(['inbox', 'known']);
  expect((await admin.read(job)).fields.note).toBeNull();

  const [entry, ...others] = await inbox();
  expect(others).toEqual([]);
  await admin.call('POST', `/inbox/${entry.id}/apply`);
  expect((await admin.read(job)).fields.note).toBe('Half');
  expect(await (await download(olga, file)).text()).toBe('A photo');
});

test('a new document that an admin applies is still its author’s', async () => {
  const { admin, load, inbox } = await start();
  await load('draft', { type: 'job', document: 'new', kind: 'create', fields: { note: 'Half' } });
  await admin.call('POST', `/inbox/${(await inbox())[0].id}/apply`);
  const job = await admin.call('GET', '/documents/job/new?meta=true');
  expect(job).toMatchObject({ createdBy: 'ann', fields: { note: 'Half' } });
  expect(await admin.history(job)).toMatchObject([{ user: 'admin' }]);
});

test('G1: the work of someone who has left goes to the inbox, and does not run', async () => {
  const { admin, job, edit, load, inbox } = await start();
  await admin.call('PATCH', '/users/ann', { active: false });
  expect(await load('command', edit('last', { note: 'Last day' }))).toBe('inbox');
  expect((await admin.read(job)).fields.note).toBeNull();
  expect(await inbox()).toMatchObject([{ command: { fields: { note: 'Last day' } } }]);
});

test('only admins load, only for users who exist, and only files that are whole', async () => {
  const { admin, olga, edit } = await start();
  const body = { device: 'tablet', command: edit('any', { note: 'Forged' }) };
  const path = `/rescue/ann/files/${named('Right').hash}?size=5`;
  expect((await olga.send('POST', '/rescue/ann/commands', body)).status).toBe(403);
  expect((await olga.send('PUT', path, 'Right')).status).toBe(403);
  expect((await admin.send('POST', '/rescue/nobody/commands', body)).status).toBe(404);
  expect((await admin.send('PUT', path, 'Wrong')).status).toBe(422);
});
