import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { DAY } from '#shared/expressions/dates';
import { pruneFiles } from './prune';
import { download, named, openEvidence, statusOf, upload } from './testing/evidence';

const DIGITS = named('0123456789');
const PATH = `/uploads/${DIGITS.hash}`;

/** A request whose body has begun and does not end. */
function stalled({ url, token }, method, path, length, start) {
  const headers = { authorization: `Bearer ${token}`, 'content-length': length };
  const sending = request(`${url}/api${path}`, { method, headers, agent: false });
  sending.on('error', () => undefined).write(start);
  return sending;
}

test.each([
  [`PUT ${PATH}?size=21`, '0', 413],
  ['POST /files?name=a', 'x'.repeat(21), 413],
  [`PUT ${PATH}?size=10&offset=3`, '3456789', 409],
  [`PUT ${PATH}?size=10`, '9876543210', 422],
  [`PUT ${PATH}?size=10`, '0123456789 and more', 422],
  [`PUT ${PATH}`, '0123456789', 422],
  ['PUT /uploads/..%2Fsecret.key?size=1', 'x', 422],
  ['POST /files', 'x', 422],
  ['POST /files?name=a%0Ab', 'x', 422],
])('%s with %j is refused with %i, and leaves nothing', async (call, body, status) => {
  const { server, ann } = await openEvidence(undefined, { limits: { fileBytes: 20 } });
  const stored = () => readdir(join(server.data, 'files/whole'), { recursive: true });
  const before = await stored();
  expect((await ann.send(...call.split(' '), body)).status).toBe(status);
  expect(await ann.call('GET', PATH)).toEqual({ received: 0, isWhole: false });
  expect(await stored()).toEqual(before);
});

test('G12: a file past the limit is refused before its body has come', async () => {
  const { ann } = await openEvidence();
  const sending = stalled(ann, 'POST', '/files?name=a', 101 * 1024 * 1024, 'x');
  const [response] = await once(sending, 'response');
  expect(response.statusCode).toBe(413);
  sending.destroy();
});

test('G12: uploads that are in no document, whole or begun, meet a limit for each user', async () => {
  const options = { limits: { unattachedBytes: 25 } };
  const { server, ann, bob } = await openEvidence(undefined, options);
  const first = await upload(ann, 'a'.repeat(10));
  await ann.call('PUT', `${PATH}?size=10`, '012');
  const { status, body } = await ann.send('POST', '/files?name=b', 'b'.repeat(10));
  expect(status).toBe(413);
  expect(body.error.message).toContain('in no document may hold at most 25 bytes');
  expect((await ann.send('PUT', `${PATH}?size=99&offset=3`, '3')).status).toBe(413);
  await upload(bob, 'b'.repeat(10));

  const large = named('c'.repeat(99));
  await ann.create('job', { files: [first, large] });
  await ann.call('PUT', `/uploads/${large.hash}?size=99`, 'c'.repeat(99));
  await upload(ann, 'b'.repeat(10));

  const now = () => Date.now() + 91 * DAY;
  await pruneFiles({ ...server.core, now }, new AbortController().signal);
  await upload(ann, 'd'.repeat(25));
});

test('G3: an upload goes on after a restart, and past a part that hangs', async () => {
  const { server, ann } = await openEvidence();
  await ann.create('job', { files: [DIGITS] });
  expect(await ann.call('PUT', `${PATH}?size=10`, '012')).toEqual({ received: 3, isWhole: false });
  await server.restart();
  stalled(ann, 'PUT', `${PATH}?size=10&offset=3`, 7, '345');
  await vi.waitFor(async () => expect((await ann.call('GET', PATH)).received).toBe(6), 20_000);
  expect(await statusOf(ann, DIGITS)).toBe(409);

  const last = () => ann.call('PUT', `${PATH}?size=10&offset=5`, '56789');
  expect([await last(), await last()]).toEqual(Array(2).fill({ received: 10, isWhole: true }));
  expect(await (await download(ann, DIGITS)).text()).toBe('0123456789');
});

test.each([
  ['a page', '<script>alert(1)</script>', 'application/octet-stream', 'attachment'],
  ['an SVG', '<svg xmlns="http://www.w3.org/2000/svg"/>', 'application/octet-stream', 'attachment'],
  ['an empty file', '', 'application/octet-stream', 'attachment'],
  ['a PNG', Buffer.from('89504e470d0a1a0a0000', 'hex'), 'image/png', 'inline'],
  ['a JPEG', Buffer.from('ffd8ffe000104a4649460001', 'hex'), 'image/jpeg', 'inline'],
])(
  '%s is served by its content, and never as active',
  async (_what, content, type, disposition) => {
    const { ann } = await openEvidence();
    const claim = { 'content-type': 'text/html; charset=utf-8' };
    const { body: file } = await ann.send('POST', '/files?name=Łódź.html', content, claim);
    expect(file).toEqual({ ...named(content, 'Łódź.html'), type: 'text/html' });
    await ann.create('job', { files: [file] });
    const response = await download(ann, file, '?name=Łódź".html');
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': type,
      'content-disposition': expect.stringMatching(
        `^${disposition};.*%C5%81%C3%B3d%C5%BA%22.html$`,
      ),
      'x-content-type-options': 'nosniff',
      'content-security-policy': "sandbox; default-src 'none'",
    });
    expect(Buffer.from(await response.arrayBuffer())).toEqual(Buffer.from(content));
  },
);

test('G1: pruning takes only old files that nothing has, and abandoned uploads', async () => {
  const { server, ann, bob, olga, sync } = await openEvidence();
  const contents = ['in history', 'in the inbox', 'discarded', 'unused'];
  const files = await Promise.all(contents.map((content) => upload(ann, content)));
  const job = await ann.create('job', { files: [files[0]] });
  await upload(bob, 'in history');
  await ann.edit(job, { files: null, worker: 'bob' });
  await sync('ann', job, { files: [files[1]] });
  const { command } = await sync('ann', job, { files: [files[2]] });
  await olga.call('POST', `/inbox/${command}/discard`);
  await ann.call('PUT', `${PATH}?size=10`, '012');

  async function leftAfter(days) {
    const now = () => Date.now() + days * DAY;
    await pruneFiles({ ...server.core, now }, new AbortController().signal);
    const found = await Promise.all(files.map(({ hash }) => server.core.files.find(hash)));
    return [
      ...contents.filter((_it, index) => found[index]),
      (await ann.call('GET', PATH)).received,
    ];
  }
  expect(await leftAfter(13)).toEqual([...contents, 3]);
  expect(await leftAfter(89)).toEqual([...contents, 0]);
  expect(await leftAfter(91)).toEqual(['in history', 'in the inbox', 0]);
  expect(await statusOf(olga, files[0])).toBe(200);
});
