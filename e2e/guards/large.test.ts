import { once } from 'node:events';
import { get } from 'node:http';
import { afterEach, beforeAll, expect, test } from 'vitest';
import { pathOf } from '../../server/testing/client';
import { MEGABYTE, openProcess } from './testing/process';
import { FIRST_STEP, HELLO, openSocket } from './testing/sockets';
import { storeApp } from './testing/store';

const HEAP_MEGABYTES = 160;

/** So many of the largest documents are more than the server's heap holds. */
const COUNT = 84;
const large = (number) => String(number).padEnd(2 * MEGABYTE - 1_000, '.');
const numbers = Array.from({ length: COUNT }, (_, number) => number);

let server, ann, bob;

beforeAll(async () => {
  server = await openProcess({
    heapMegabytes: HEAP_MEGABYTES,
    limits: { runBytes: 32 * MEGABYTE },
  });
  await server.admin.publish(storeApp({ findAll: [{ rule: 'query', type: 'box', as: 'all' }] }));
  [ann, bob] = [await server.addUser('ann', ['staff']), await server.addUser('bob', ['staff'])];
  for (const count of numbers) await ann.create('box', { count, content: large(count) });
  return () => server.close();
}, 600_000);

afterEach(async () => {
  await bob.read(await bob.create('box'));
  expect(await server.order('faults')).toEqual([]);
  expect(await server.order('peakMegabytes')).toBeLessThan(900);
});

/** Resolves once the answer has begun, and reads none of it. */
async function begin({ url, token }, path) {
  const request = get(`${url}/api${path}`, {
    agent: false,
    headers: { authorization: `Bearer ${token}` },
  });
  return (await once(request, 'response'))[0];
}

async function bytesIn(response) {
  let bytes = 0;
  for await (const chunk of response) bytes += chunk.length;
  return bytes;
}

test('G12: a list ends a page by its size, and the next one goes on from there', async () => {
  const counts = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await ann.call(
      'GET',
      `/documents/box?limit=1000&sort=-createdAt&cursor=${cursor}`,
    );
    counts.push(...page.documents.map(({ fields }) => fields.count));
    cursor = page.next;
  }
  expect(counts).toEqual(numbers.toReversed());
});

test('G12: a rule that finds more than fits is refused', async () => {
  const { body } = await server.admin.send(
    'POST',
    `${pathOf(await bob.create('box'))}/actions/findAll`,
  );
  expect(body.error.message).toContain(`${32 * MEGABYTE} bytes`);
});

test.each(['', '?sort=-createdAt'])(
  'G12: readers who stall export%s hold little, and lose nothing',
  async (query) => {
    const [first, ...others] = await Promise.all(
      [1, 2, 3, 4].map(() => begin(ann, `/export/box${query}`)),
    );
    expect(await bytesIn(first)).toBeGreaterThan(COUNT * large(0).length);
    for (const response of others) response.destroy();
  },
);

test('G12: so do readers who stall the download of a file', async () => {
  const file = await ann.call('POST', '/files?name=a', Buffer.alloc(50 * MEGABYTE));
  await ann.create('box', { papers: [file] });
  const [first, ...others] = await Promise.all(
    Array.from({ length: 40 }, () => begin(ann, `/files/${file.hash}`)),
  );
  expect(await bytesIn(first)).toBe(file.size);
  for (const response of others) response.destroy();
});

test('G12: and devices that stall their first sync', async () => {
  const lines = await Promise.all([1, 2, 3, 4, 5].map(() => openSocket(ann)));
  for (const line of lines) line.send(FIRST_STEP, HELLO).socket.pause();
  lines[0].socket.resume();
  await lines[0].until((frame) => frame.complete);
  expect(lines[0].heard.length).toBeGreaterThan(COUNT);
});

test('G9 G12: a history larger than memory is read whole, and makes an old sight stale', async () => {
  const cleo = await server.addUser('cleo', ['staff']);
  const box = await cleo.create('box');
  await server.admin.edit(box, { label: 'Unseen' });
  const line = (await openSocket(cleo)).send(FIRST_STEP, HELLO);
  const send = (command) =>
    line
      .send({ kind: 'command', command: { type: 'box', document: box.id, ...command } })
      .verdictOn(command.id);
  for (const number of numbers.slice(COUNT / 2)) {
    await send({ id: `edit${number}`, kind: 'edit', fields: { content: large(number) } });
  }

  expect(await bytesIn(await begin(cleo, `${pathOf(box)}/history`))).toBeGreaterThan(
    HEAP_MEGABYTES * MEGABYTE,
  );
  const { problem } = await send({ id: 'shut', kind: 'act', action: 'shut', seenVersion: 1 });
  expect(problem.code).toBe('stale');
}, 300_000);

test('G1 G12: an outbox larger than memory is read as it is dealt with, and its refusals come in pages', async () => {
  const dirk = await server.addUser('dirk', ['staff']);
  const ids = numbers.slice(0, 36).map((number) => `huge${number}`);
  const sender = (await openSocket(dirk)).send(FIRST_STEP, HELLO);
  const fields = { content: 'x'.repeat(5 * MEGABYTE) };
  for (const id of ids) {
    sender.send({
      kind: 'command',
      command: { id, kind: 'create', type: 'box', document: id, fields },
    });
  }
  expect((await sender.verdictOn(ids.at(-1))).problem.code).toBe('too_large');

  const other = (await openSocket(dirk)).send(FIRST_STEP, { ...HELLO, device: 'phone' });
  const entries = [];
  await other.until(
    ({ inbox = [], complete }) => entries.push(...inbox.map(({ id }) => id)) && complete,
  );
  expect(entries).toEqual(ids);
  expect((await server.admin.call('GET', '/inbox')).entries.length).toBeGreaterThan(0);
}, 300_000);
