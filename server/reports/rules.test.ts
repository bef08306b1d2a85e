import { readdir } from 'node:fs/promises';
import { expect, test, vi } from 'vitest';
import { startMailServer } from '../effects/testing/mail-server';
import { pathOf } from '../testing/client';
import { jpeg, textOf } from './testing/files';
import { fetchBytes, JOB, jobsApp, openJobs, photoOf, upload } from './testing/reports';

vi.setConfig({ testTimeout: 120_000 });

const SAVE = { rule: 'savePdf', field: 'papers' };

const finish = (client, job) => client.send('POST', `${pathOf(job)}/actions/finish`);
const contentOf = async (client, [file]) => (await fetchBytes(client, `/files/${file.hash}`)).bytes;

test.each([
  ['a field that workers see', { field: 'papers' }, 'olga', false],
  ['a field that only the office sees', { field: 'archive' }, 'ann', true],
  ["a worker's own view", { field: 'archive', view: 'user' }, 'ann', false],
  ['everything', { field: 'papers', view: 'everything' }, 'ann', true],
])('G6: whether a saved PDF has the hidden values, for %s', async (_, rule, user, hasThem) => {
  const { server, olga } = await openJobs(jobsApp([{ ...SAVE, ...rule }]));
  const job = await olga.create('job', JOB);
  await server.as(user).act(job, 'finish');
  const text = await textOf(await contentOf(olga, (await olga.read(job)).fields[rule.field]));
  expect(text).toContain('Tiles');
  expect([text.includes('Handsome'), text.includes('1,234.50')]).toEqual([hasThem, hasThem]);
});

test('a saved PDF has what earlier rules set, and is rolled back with them', async () => {
  const rules = [
    { rule: 'setField', field: 'notes', value: '"Checked twice"' },
    SAVE,
    { rule: 'terminate', when: 'F["title"] = "Bad"' },
  ];
  const { olga } = await openJobs(jobsApp(rules));
  const [good, bad] = [await olga.create('job', JOB), await olga.create('job', { title: 'Bad' })];
  const { papers } = (await olga.act(good, 'finish')).fields;
  expect(await textOf(await contentOf(olga, papers))).toContain('Checked twice');

  expect((await finish(olga, bad)).body.error.code).toBe('failed');
  expect(await olga.read(bad)).toEqual(bad);
});

test('no PDF is saved with a photo missing', async () => {
  const { ann, olga } = await openJobs(jobsApp([SAVE]));
  const job = await olga.create('job', JOB);
  await ann.edit(job, { photos: [photoOf(jpeg(1))] });
  expect((await finish(olga, job)).body.error.code).toBe('pending_files');

  await upload(ann, jpeg(1));
  const { papers } = (await olga.act(job, 'finish')).fields;
  expect((await contentOf(ann, papers)).includes(jpeg(1))).toBe(true);

  const unreadable = await upload(olga, Buffer.from('No picture'));
  const webp = olga.create('job', { photos: [{ ...unreadable, type: 'image/webp' }] });
  await expect(webp).rejects.toThrow('Photos takes only JPEG and PNG images.');
  const other = await olga.create('job', { photos: [unreadable] });
  expect((await finish(olga, other)).body.error.message).toMatch(/not JPEG or PNG/);
});

test('G4: others write while a report is printed, and it has the values that it is saved with', async () => {
  const { server, olga } = await openJobs(jobsApp([SAVE]));
  const job = await olga.create('job', JOB);
  const { press } = server.core;
  const print = press.print.bind(press);
  const printing = vi.spyOn(press, 'print').mockImplementationOnce(async (order) => {
    await olga.edit(job, { notes: 'Added meanwhile' });
    return print(order);
  });
  const { papers } = (await olga.act(job, 'finish')).fields;
  expect(await textOf(await contentOf(olga, papers))).toContain('Added meanwhile');
  expect(printing).toHaveBeenCalledTimes(2);
});

test('the user hears of a character that no font has', async () => {
  const { olga } = await openJobs(jobsApp([SAVE]));
  const { body } = await finish(olga, await olga.create('job', { notes: '検査' }));
  expect(body.messages).toMatchObject([{ level: 'warning' }]);
});

test('reports of any format go with an email, also by way of a variable', async () => {
  const { smtpUrl, received } = await startMailServer();
  const attached = { reports: [{}, { format: 'xlsx' }], files: [{ value: 'V["page"]' }] };
  const rules = [
    { rule: 'generateReport', format: 'html', view: 'everything', as: 'page' },
    { rule: 'sendEmail', to: 'customer@example.test', ...attached },
  ];
  const { server, olga } = await openJobs(jobsApp(rules), { reach: { smtpUrl } });
  await olga.act(await olga.create('job', JOB), 'finish');
  await server.settle();

  const { attachments } = received[0];
  expect(attachments.map((it) => it.filename)).toEqual(['Roof.html', 'Roof.pdf', 'Roof.xlsx']);
  expect(String(attachments[0].content)).toContain('Handsome');
  expect(await textOf(attachments[1].content)).not.toContain('Handsome');
});

test('a test of an action prints its report and keeps nothing', async () => {
  const { server, olga } = await openJobs(jobsApp([SAVE]));
  const job = await olga.create('job', JOB);
  const request = { kind: 'action', type: 'job', name: 'finish', document: job.id };
  const result = await server.admin.call('POST', '/test', request);
  const [hash] = JSON.stringify(result).match(/(?<="hash":")\w+/);
  expect((await readdir(server.data, { recursive: true })).join()).not.toContain(hash);
  expect(await olga.read(job)).toEqual(job);
});

test('Render PDF leaves the printing to the device', async () => {
  const { olga } = await openJobs(jobsApp([{ rule: 'renderPdf' }]));
  const job = await olga.create('job', JOB);
  const { messages } = (await finish(olga, job)).body;
  expect(messages).toEqual([{ kind: 'report', type: 'job', document: job.id }]);
});
