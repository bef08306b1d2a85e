import { expect, test } from 'vitest';
import { holdAnswers, startPeer } from '../effects/testing/peer';
import { count, openYard, writeNote } from '../queue/testing/yard';

const BULK = '/bulk/job/all';
const unlucky = { rule: 'terminate', when: 'F["title"] = "unlucky"', message: 'Unlucky' };

async function open(rules, { action = {}, inner = {}, ...options } = {}) {
  const actions = [
    { name: 'all', kind: 'bulk', from: { open: ['staff'] }, rules, ...action },
    { name: 'finish', from: { open: ['owner'] }, to: 'done', ...inner },
  ];
  const yard = await openYard({ job: { actions } }, options);
  const ann = yard.server.as('ann');
  const jobs = [];
  for (const title of ['first', 'unlucky', 'last']) jobs.push(await ann.create('job', { title }));
  return { ...yard, ann, jobs, ids: jobs.map(({ id }) => id) };
}

test('G5: each document is a transaction of its own, and a failure sets the error status', async () => {
  const action = { to: 'done', errorStatus: 'broken' };
  const { ann, ids, jobs, notes } = await open([count, writeNote('F["title"]'), unlucky], {
    action,
  });
  expect(await ann.call('POST', BULK, { ids })).toEqual({
    done: 2,
    refused: [{ id: ids[1], code: 'failed', message: 'Unlucky' }],
  });
  const states = (await ann.list('job')).map(({ status, fields }) => `${status} ${fields.count}`);
  expect(states).toEqual(['done 1', 'broken 0', 'done 1']);
  expect(await notes()).toEqual(['first', 'last']);
  expect((await ann.history(jobs[0])).at(-1)).toMatchObject({ user: 'ann', action: 'all' });
});

test('a request that cannot be right is refused, and queues nothing', async () => {
  const { server, ann, ids, runs } = await open([count], { limits: { bulkIds: 2 } });
  const statusOf = async (client, body, path = BULK) =>
    (await client.send('POST', path, body)).status;
  expect(await statusOf(server.as('mia'), { filter: '' })).toBe(403);
  expect(await statusOf(ann, { filter: '' }, '/bulk/job/finish')).toBe(404);
  expect(await statusOf(ann, { ids })).toBe(413);
  for (const body of [{}, { ids: [], filter: '' }, { filter: 'colour = 1' }]) {
    expect(await statusOf(ann, body)).toBe(422);
  }
  expect(await runs()).toEqual([]);
  expect(await ann.call('POST', BULK, { ids: [] })).toEqual({ done: 0, refused: [] });
});

test('G6: a filter says nothing of hidden documents, and a hidden id looks like a missing one', async () => {
  const { server, ann, jobs, counts } = await open([count]);
  const bob = server.as('bob');
  const hidden = await bob.act(await bob.create('job'), 'finish');
  await ann.act(jobs[0], 'finish');
  expect(await ann.call('POST', BULK, { filter: '' })).toMatchObject({
    done: 2,
    refused: [{ id: jobs[0].id, code: 'wrong_status' }],
  });
  const { refused } = await ann.call('POST', BULK, { ids: [hidden.id, 'missing'] });
  expect(refused[0]).toEqual({ ...refused[1], id: hidden.id });
  expect(await counts()).toEqual([0, 1, 1, 0]);
});

test('G4: a document that stops matching the filter before its turn is left alone', async () => {
  const rename = { rule: 'updateDocuments', type: 'job', filter: '', fields: { title: '"seen"' } };
  const { ann, counts } = await open([count, rename]);
  expect(await ann.call('POST', BULK, { filter: 'title <> "seen"' })).toEqual({
    done: 1,
    refused: [],
  });
  expect(await counts()).toEqual([1, 0, 0]);
});

test('G9: Run Action refuses what changed since it was seen, and keeps an inner error status', async () => {
  const inner = { rules: [unlucky], errorStatus: 'broken' };
  const { admin, ann, ids, jobs } = await open([{ rule: 'runAction', action: 'finish' }], {
    inner,
  });
  await admin.edit(jobs[0], { title: 'changed' });
  const seenVersions = Object.fromEntries(ids.map((id) => [id, 1]));
  expect(await ann.call('POST', BULK, { ids, seenVersions })).toMatchObject({
    done: 1,
    refused: [{ code: 'stale' }, { code: 'failed' }],
  });
  expect((await ann.list('job')).map(({ status }) => status)).toEqual(['open', 'broken', 'done']);
});

test('G2: a resend with the same key gets the first answer and does nothing', async () => {
  const { server, ann, ids, counts } = await open([count, unlucky]);
  const send = async () => (await ann.send('POST', BULK, { ids }, { 'idempotency-key': 'k' })).body;
  const [first, second] = await Promise.all([send(), send()]);
  await server.restart();
  expect([second, await send()]).toEqual([first, first]);
  expect(await counts()).toEqual([1, 0, 1]);
});

test('a long list of refusals is cut short, and its run has the rest', async () => {
  const { ann } = await open([count]);
  const ids = Array.from({ length: 1_003 }, (_, index) => `missing-${index}`);
  const { refused, moreRefused, run } = await ann.call('POST', BULK, { ids });
  expect([refused.length, moreRefused]).toEqual([1_000, 3]);
  expect((await ann.call('GET', `/runs/${run}?from=1000`)).refused).toHaveLength(3);
});

test('G6: only its starter and admins may follow a run, and only admins read causes and traces', async () => {
  const divide = { rule: 'setField', field: 'count', value: '1 / F["count"]' };
  const { server, admin, ann, ids } = await open([divide]);
  await admin.call('POST', '/queue/hold');
  const path = `/runs/${(await ann.call('POST', `${BULK}?wait=false`, { ids })).id}`;
  await server.settle();

  const [own, full] = [await ann.call('GET', path), await admin.call('GET', path)];
  expect(own).toMatchObject({ state: 'completed', progress: { refused: 3, total: 3 } });
  expect(JSON.stringify(own)).not.toMatch(/trace|zero/);
  expect(full).toMatchObject({ startedBy: 'ann', parameters: { ids } });
  expect(full.refused[0].message).toMatch('zero');
  expect(full.refused[0].trace.steps.at(-1).state).toBe('failed');
  expect((await server.as('bob').send('GET', path)).status).toBe(404);
  expect((await server.as('bob').send('POST', `${path}/cancel`)).status).toBe(404);
});

test('G2: a run that is cancelled and retried in the middle of a call does each document once', async () => {
  const peer = await startPeer();
  const { admin, ann, ids, counts } = await open([{ rule: 'restCall', url: peer.url }, count], {
    peer,
  });
  const { reached, release } = holdAnswers(peer);
  const { id } = await ann.call('POST', `${BULK}?wait=false`, { ids });
  await reached;
  expect((await ann.call('POST', `/runs/${id}/cancel`)).state).toBe('cancelled');
  await admin.call('POST', `/runs/${id}/retry`);
  release();
  expect(await counts()).toEqual([1, 1, 1]);
  expect(peer.heard).toHaveLength(3);
});

test('G10: a stopping server answers a request that waits, and a resend gets the whole result', async () => {
  const peer = await startPeer();
  const { server, ann, ids, counts } = await open([{ rule: 'restCall', url: peer.url }, count], {
    peer,
  });
  const { reached, release } = holdAnswers(peer);
  const send = () => ann.send('POST', BULK, { ids }, { 'idempotency-key': 'k' });
  const waiting = send();
  await reached;
  const stopping = server.stop();
  expect((await waiting).body.error.code).toBe('waiting');
  release();
  await stopping;
  await server.start();
  expect((await send()).body).toEqual({ done: 3, refused: [] });
  expect(await counts()).toEqual([1, 1, 1]);
});
