import { hash, randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { BucketStore } from './bucket-store';
import { FolderStore } from './folder-store';
import { startMinio } from './testing/minio';

const bytes = (content) => Readable.from([Buffer.from(content)]);
const hashOf = (content) => hash('sha256', content);
const inAnHour = () => Date.now() + 3_600_000;
let minio;

beforeAll(async () => (minio = await startMinio()).close);

/** Each gives two stores on one place, as two servers have. */
function inFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'docket-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return [new FolderStore(folder), new FolderStore(folder)];
}

function inBucket() {
  const url = minio.folder();
  return Promise.all([BucketStore.open(url), BucketStore.open(url)]);
}

describe.each([
  ['a folder', inFolder],
  ['a bucket', inBucket],
])('files in %s', (_name, open) => {
  test('G1: an upload that breaks off goes on elsewhere, from any point that it reached', async () => {
    const [here, there] = await open();
    async function* broken() {
      yield Buffer.from('0123xx');
      throw new Error('The link dropped.');
    }
    await expect(here.write('a', 0, broken())).rejects.toThrow('dropped');
    await here.write('a', 6, bytes('yyyyyy'));
    expect(await there.received('a')).toBe(12);
    await there.write('a', 4, bytes('456'));
    expect(await here.received('a')).toBe(7);
    await here.write('a', 7, bytes('789'));

    const whole = hashOf('0123456789');
    expect(await there.find(whole)).toBeUndefined();
    expect(await there.finish('a', whole)).toBe(whole);
    const content = await here.find(whole);
    expect([content.size, await text(content.stream())]).toEqual([10, '0123456789']);
    expect(await text(content.stream(3))).toBe('012');
    expect(await here.received('a')).toBe(0);
  });

  test.each([0, 12_000_000])('a file of %i bytes comes back as it went in', async (size) => {
    const [store] = await open();
    const content = randomBytes(size);
    await store.write('a', 0, bytes(content));
    const found = await store.find(await store.finish('a'));
    expect(hashOf(await buffer(found.stream()))).toBe(hashOf(content));
  });

  test('bytes that are not the expected ones are not kept', async () => {
    const [store] = await open();
    await store.write('a', 0, bytes('wrong'));
    expect(await store.finish('a', hashOf('right'))).toBeUndefined();
    expect(await store.received('a')).toBe(0);
    expect(await Readable.from(store.storedBefore(inAnHour())).toArray()).toEqual([]);
  });

  test('a write that is still open on another server cannot change a finished file', async () => {
    const [here, there] = await open();
    const late = new PassThrough();
    const writing = here.write('a', 0, late);
    await vi.waitFor(() => expect(late.listenerCount('readable')).toBe(1), 60_000);
    await there.write('a', 0, bytes('whole'));
    const whole = await there.finish('a');
    late.end('more');
    await writing;
    expect(await text((await here.find(whole)).stream())).toBe('whole');
  });

  test('only what is older than a time is offered for pruning', async () => {
    const [store] = await open();
    for (const name of ['idle', 'done']) await store.write(name, 0, bytes(name));
    const done = await store.finish('done');
    const storedBefore = (time) => Readable.from(store.storedBefore(time)).toArray();

    await store.abandonIdle(0);
    expect([await store.received('idle'), await storedBefore(0)]).toEqual([4, []]);
    await store.abandonIdle(inAnHour());
    expect([await store.received('idle'), await storedBefore(inAnHour())]).toEqual([0, [done]]);
    await store.remove(done);
    expect(await store.find(done)).toBeUndefined();
  });
});

test.each([
  ['a wrong secret', (url) => url.replace('signs@', 'sighs@'), /signature/],
  ['a missing bucket', (url) => url.replace('/files/', '/other/'), /bucket does not exist/],
])('%s is named at the start', async (_name, spoil, message) => {
  await expect(BucketStore.open(spoil(minio.folder()))).rejects.toThrow(message);
});
