import { expect, test } from 'vitest';
import { Context } from '#shared/engine/context';
import { updateDocument } from '#shared/engine/documents';
import { readFile, storeFile } from '#shared/engine/files';
import { conclude } from '#shared/engine/outcome';
import { Run } from '#shared/engine/run';
import { SYSTEM_USER } from '#shared/model/user';
import { hostOn } from '../commit/host';
import { planOutcome } from '../commit/outcomes';
import { startMailServer } from '../effects/testing/mail-server';
import { pathOf } from '../testing/client';
import { download, named, openEvidence, upload } from './testing/evidence';

const EMAIL = {
  rule: 'sendEmail',
  to: 'customer@example.test',
  files: [{ value: 'F["files"]' }, { value: 'L["defects"][*].F["photo"]' }],
};

async function withEmail(limits = {}) {
  const mail = await startMailServer();
  const options = { reach: { smtpUrl: mail.smtpUrl }, limits };
  const world = await openEvidence(({ actions }) => actions[0].rules.push(EMAIL), options);
  async function outbox() {
    await world.server.queue.idle();
    return (await world.server.admin.call('GET', '/outbox')).messages;
  }
  return { ...world, mail, outbox };
}

test('an action that needs files changes nothing until the last has arrived', async () => {
  const { ann } = await openEvidence(({ actions }) => (actions[0].needsFiles = true));
  const job = await ann.create('job', { defects: [{ photo: [named('first')] }] });
  const body = { fields: { files: [named('second')] } };
  const finish = () => ann.send('POST', `${pathOf(job)}/actions/finish`, body);
  for (const content of ['first', 'second']) {
    expect(await finish()).toMatchObject({
      status: 409,
      body: { error: { code: 'pending_files' } },
    });
    expect(await ann.read(job)).toEqual(job);
    await upload(ann, content);
  }
  expect((await finish()).body.document.status).toBe('done');
});

test('an email waits for its files, two of one name among them, and then goes once', async () => {
  const { server, ann, bob, mail, outbox } = await withEmail();
  const defects = [{ photo: [named('two')] }, {}, { photo: [named('three', 'b.txt')] }];
  await ann.act(await ann.create('job', { files: [await upload(ann, 'one')], defects }), 'finish');
  await upload(ann, 'two');
  await upload(bob, 'three');
  const reason = 'Its files have not all reached the server yet.';
  expect(await outbox()).toMatchObject([{ state: 'waiting', reason }]);

  await server.restart();
  await upload(ann, 'three');
  const attachments = ['a.txt', 'a.txt', 'b.txt'];
  expect(await outbox()).toMatchObject([{ state: 'sent', attachments }]);
  const sent = mail.received.map((it) => it.attachments.map(({ content }) => String(content)));
  expect(sent).toEqual([['one', 'two', 'three']]);
});

test("G12: an email's limit goes by the true size of its files", async () => {
  const { ann, outbox } = await withEmail({ attachmentBytes: 5 });
  const files = [{ ...(await upload(ann, 'too long')), size: 1 }];
  await ann.act(await ann.create('job', { files }), 'finish');
  const reason = "An email's files may hold at most 5 bytes.";
  expect(await outbox()).toMatchObject([{ state: 'failed', reason }]);
});

test('a run reads a file only once it is whole, and stores one that it makes', async () => {
  const { server, ann } = await openEvidence();
  const job = await ann.create('job', { files: [named('quiet')] });
  const shout = () =>
    server.core.committer.run(async (view) => {
      const host = hostOn(view, server.core, { id: 'shout' });
      const run = new Run(host, { id: 'shout', user: SYSTEM_USER });
      const outcome = await conclude(run, async () => {
        const context = Context.root(run);
        const text = String(await readFile(context, named('quiet'))).toUpperCase();
        const file = await storeFile(context, Buffer.from(text), {
          name: 'a.txt',
          type: 'text/plain',
        });
        await updateDocument(context, job.id, { copies: [file] });
      });
      const { write } = await planOutcome(host, outcome, { user: 'admin' });
      return (transaction) => write(transaction).then(() => outcome.problem?.code);
    });

  expect(await shout()).toBe('pending_files');
  await upload(ann, 'quiet');
  expect(await shout()).toBeUndefined();
  expect((await ann.read(job)).fields.copies).toEqual([named('QUIET')]);
  expect(await (await download(ann, named('QUIET'))).text()).toBe('QUIET');
});

test('COUNT and a minimum count files', async () => {
  const { ann } = await openEvidence(({ fields }) => {
    fields[1].min = 1;
    fields.push({ name: 'count', type: 'integer', computed: 'COUNT(F["files"])' });
  });
  await expect(ann.create('job')).rejects.toThrow('Files must have at least 1 file.');
  expect((await ann.create('job', { files: [named('a'), named('b')] })).fields.count).toBe(2);
});

test('G8: two people who add and remove files both have their way, within the counts', async () => {
  const { ann, olga } = await openEvidence(({ fields }) => (fields[1].max = 3));
  const [a, b, c, d, e] = ['a', 'b', 'c', 'd', 'e'].map((content) => named(content));
  const job = await ann.create('job', { files: [a, b] });
  const edit = (client, files) =>
    client.send('PATCH', pathOf(job), { fields: { files }, base: { files: [a, b] } });
  await edit(ann, [b, c]);
  expect((await edit(olga, [a, b, d])).body.fields.files).toEqual([b, c, d]);
  expect((await edit(olga, [a, b, e])).body.error.message).toBe('Files must have at most 3 files.');
});
