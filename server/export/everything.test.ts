import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { evidenceApp, openEvidence, upload } from '../files/testing/evidence';

test('G6: a full export has the app, users, documents, history and files, and no secret', async () => {
  const titled = (job) => job.fields.push({ name: 'title', type: 'text' });
  const { server, ann, olga } = await openEvidence(titled);
  await server.admin.call('PUT', '/secrets/token', { value: 'hush-hush' });
  const [old, current] = [
    await upload(ann, 'old', 'plan.txt'),
    await upload(ann, 'new', 'plan.txt'),
  ];
  const job = await ann.create('job', { files: [old], title: '=1+1' });
  await ann.edit(job, { files: [current] });
  const gone = await olga.delete(await ann.create('job'));

  const fetchAs = ({ token }) =>
    fetch(`${server.url}/api/export`, {
      headers: { authorization: `Bearer ${token}`, connection: 'close' },
    });
  expect((await fetchAs(ann)).status).toBe(403);
  const zip = unzipSync(new Uint8Array(await (await fetchAs(server.admin)).arrayBuffer()));
  const text = (name) => strFromU8(zip[name]);
  const lines = (name) =>
    text(name)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const rows = (name) => parse(text(name), { bom: true, columns: true });

  expect(JSON.parse(text('app.json'))).toEqual(evidenceApp(titled));
  expect(lines('users.jsonl').map(({ username }) => username)).toEqual([
    'admin',
    'ann',
    'bob',
    'olga',
  ]);
  expect(lines('types/job/documents.jsonl')).toMatchObject([
    { id: job.id, fields: { title: '=1+1' } },
  ]);
  expect(rows('types/job/documents.csv')).toMatchObject([{ Title: "'=1+1" }]);
  expect(lines('types/job/history.jsonl').map(({ document, kind }) => [document, kind])).toEqual([
    [job.id, 'create'],
    [job.id, 'update'],
    [gone.id, 'create'],
    [gone.id, 'delete'],
  ]);
  expect(rows('types/job/history.csv')).toContainEqual(
    expect.objectContaining({ Field: 'title', New: "'=1+1" }),
  );
  expect(text(`files/job/${job.id}/plan.txt`)).toBe('new');
  expect(text(`files/job/${job.id}/${old.hash.slice(0, 12)} plan.txt`)).toBe('old');
  expect(Object.keys(zip).map(text).join()).not.toMatch(/hush-hush|scrypt|password/i);
});
