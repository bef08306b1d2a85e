import { expect, test } from 'vitest';
import { startPeer } from '../effects/testing/peer';
import { count, openYard, writeNote } from '../queue/testing/yard';
import { pathOf } from '../testing/client';

const logging = (name) => ({ name, parameters: ['text'], rules: [writeNote('V["text"]')] });
const processes = [logging('a'), logging('b'), { name: 'bad', rules: [{ rule: 'terminate' }] }];
const listener = { name: 'hear', kind: 'event', eventType: 'ping', rules: [count] };

test('an event reaches the documents that its info selects, but no inactive action', async () => {
  const actions = [
    { ...listener, filter: '_id = {{F["id"]}}' },
    { ...listener, name: 'off', active: false },
  ];
  const { admin, emit, counts } = await openYard({ job: { actions } });
  await admin.create('job');
  const { id } = await admin.create('job');
  expect((await emit('ping', { id })).runs).toMatchObject([{ name: 'job.hear', state: 'pending' }]);
  await emit('ping', { id: '" OR TRUE OR "' });
  expect(await emit('unheard')).toEqual({ runs: [] });
  expect(await counts()).toEqual([0, 1]);
});

test('an event that lacks its key reaches no document whose field is empty', async () => {
  const actions = [{ ...listener, filter: 'title = {{F["title"]}}' }];
  const { admin, emit, counts } = await openYard({ job: { actions } });
  await admin.create('job');
  await admin.create('job', { title: 'Pump' });
  for (const info of [{}, { title: null }, { title: '' }, { title: 'Pump' }]) {
    await emit('ping', info);
  }
  expect(await counts()).toEqual([0, 1]);
});

test('an event finds a document from its own millisecond, and from before the clock went back', async () => {
  const { admin, emit, counts, moveClock } = await openYard({
    job: {
      actions: [{ ...listener, filter: '_id = {{F["id"]}}' }],
      triggers: [
        {
          name: 'tell',
          on: ['create'],
          vetoable: true,
          rules: [{ rule: 'emitEvent', eventType: 'ping', info: { id: 'DOC["_id"]' } }],
        },
      ],
    },
  });
  await admin.call('POST', '/import/job', `title\n${'x\n'.repeat(50)}`);
  expect(await counts()).toEqual(Array(50).fill(1));
  await moveClock(-1);
  await emit('ping', (await admin.list('job'))[0]);
  expect((await counts())[0]).toBe(2);
});

test('a process runs by hand, once for each key, and its run shows how', async () => {
  const { admin, notes, detail } = await openYard({ processes });
  const send = (parameters, headers?) =>
    admin.send('POST', '/processes/a/runs', { parameters }, headers);
  const { body: run } = await send({ text: 'hi' }, { 'idempotency-key': 'k' });
  expect((await send({ text: 'hi' }, { 'idempotency-key': 'k' })).body).toEqual(run);
  expect(await notes()).toEqual(['hi']);
  expect(await detail(run)).toMatchObject({
    state: 'completed',
    error: null,
    startedBy: 'admin',
    parameters: { text: 'hi' },
    trace: { steps: [{ label: 'A' }, { rule: 'createDocument' }] },
  });

  expect((await send({ txet: 1 })).body.error.message).toMatch('no parameter named "txet"');
  expect((await admin.send('POST', '/processes/z/runs')).status).toBe(404);
  const deep = `{"parameters":{"text":${'['.repeat(50_000)}${']'.repeat(50_000)}}}`;
  expect((await admin.send('POST', '/processes/a/runs', deep)).status).toBe(422);
});

test('G6: automation is for admins, even the run that a user caused', async () => {
  const triggers = [
    { name: 'tell', on: ['create'], rules: [{ rule: 'emitEvent', eventType: 'ping' }] },
  ];
  const { server, runs } = await openYard({ processes, job: { triggers, actions: [listener] } });
  const ann = server.as('ann');
  await ann.create('job');
  const { id } = (await runs('kind=action'))[0];
  expect((await ann.send('GET', `/runs/${id}`)).status).toBe(404);
  for (const path of ['/runs', '/queue', '/schedules']) {
    expect((await ann.send('GET', path)).status).toBe(403);
  }
  for (const path of ['/events', '/processes/a/runs', '/queue/hold', `/runs/${id}/retry`]) {
    expect((await ann.send('POST', path)).status).toBe(403);
  }
});

test('G10: one process can be held while others run, and a cancelled run waits for its retry', async () => {
  const { server, admin, start, notes } = await openYard({ processes });
  await admin.call('POST', '/queue/hold', { process: 'a' });
  const first = await start('a', { text: 'a1' });
  await start('a', { text: 'a2' });
  await start('b', { text: 'b' });
  await server.restart();
  expect(await notes()).toEqual(['b']);
  expect(await admin.call('GET', '/queue')).toEqual({
    held: false,
    heldProcesses: ['a'],
    counts: { pending: 2, sent: 0, completed: 1, error: 0, cancelled: 0 },
  });

  await admin.call('POST', `/runs/${first.id}/cancel`);
  await admin.call('POST', '/queue/resume', { process: 'a' });
  expect(await notes()).toEqual(['a2', 'b']);
  await admin.call('POST', `/runs/${first.id}/retry`);
  expect(await notes()).toEqual(['a1', 'a2', 'b']);
  expect((await admin.send('POST', `/runs/${first.id}/retry`)).status).toBe(409);
  expect((await admin.send('POST', '/queue/hold', { process: 'z' })).status).toBe(404);
});

test('runs are listed newest first, in pages, by filter', async () => {
  const triggers = [{ name: 'log', on: ['create'] }];
  const { admin, start, runs } = await openYard({ processes, job: { triggers } });
  for (const name of ['a', 'bad', 'b']) await start(name);
  const job = await admin.create('job');
  const namesOf = async (query) => (await runs(query)).map(({ name }) => name);
  expect(await namesOf('state=error')).toEqual(['bad']);
  expect(await namesOf('kind=process&state=completed')).toEqual(['a', 'b']);
  expect(await namesOf('name=b')).toEqual(['b']);
  expect(await namesOf(`document=${job.id}`)).toEqual(['job.log']);

  const page = await admin.call('GET', '/runs?limit=3');
  expect(page.runs.map(({ name }) => name)).toEqual(['job.log', 'b', 'bad']);
  const last = await admin.call('GET', `/runs?limit=3&cursor=${page.next}`);
  expect(last).toMatchObject({ runs: [{ name: 'a' }], next: null });
});

test('a list that is followed answers when runs change, and not for other commits', async () => {
  const { admin, start } = await openYard({ processes });
  const following = admin.call('GET', `/runs?after=${(await admin.call('GET', '/runs')).asOf}`);
  await admin.create('job');
  await start('a');
  expect((await following).runs).toMatchObject([{ name: 'a' }]);
});

test('G2: a failed action that is dismissed and then retried repeats no document', async () => {
  const rules = [count, { rule: 'terminate', when: 'F["title"] = "bad"' }];
  const { admin, emit, counts } = await openYard({ job: { actions: [{ ...listener, rules }] } });
  await admin.create('job');
  const bad = await admin.create('job', { title: 'bad' });
  const [{ id }] = (await emit('ping')).runs;
  expect(await counts()).toEqual([1, 0]);
  await admin.call('POST', `/runs/${id}/cancel`);
  await admin.edit(bad, { title: 'good' });
  await admin.call('POST', `/runs/${id}/retry`);
  expect(await counts()).toEqual([1, 1]);
});

test.each(['process', 'action'])('a retried %s repeats its call only afresh', async (kind) => {
  const peer = await startPeer();
  const rules = [{ rule: 'restCall', url: peer.url }, { rule: 'terminate' }];
  const file = { processes: [{ name: 'pay', rules }], job: { actions: [{ ...listener, rules }] } };
  const { server, admin, start, emit, runs } = await openYard(file, { peer });
  await admin.create('job');
  await (kind === 'process' ? start('pay') : emit('ping'));
  const [{ id }] = await runs();
  for (const [query, calls] of [
    ['', 1],
    ['?afresh=true', 2],
  ]) {
    await admin.call('POST', `/runs/${id}/retry${query}`);
    await server.settle();
    expect(peer.heard).toHaveLength(calls);
  }
});

test('finished runs are pruned with all that belongs to them, and waiting ones never', async () => {
  const peer = await startPeer();
  const rules = [{ rule: 'restCall', url: peer.url }, { rule: 'terminate' }];
  const actions = [
    { ...listener, rules },
    { name: 'all', kind: 'bulk', from: { open: [] } },
  ];
  const again = {
    rule: 'runProcess',
    process: 'again',
    when: 'V["n"] > 0',
    parameters: { n: 'V["n"] - 1' },
  };
  const file = {
    job: { actions },
    processes: [...processes, { name: 'again', parameters: ['n'], rules: [again] }],
  };
  const yard = await openYard(file, { peer, limits: { failedRunDays: 30 } });
  const rows = async (table) =>
    (await yard.server.core.database.reader.all(`SELECT * FROM ${table}`)).length;
  const left = () => Promise.all(['runs', 'run_refusals', 'journal', 'budgets'].map(rows));
  await yard.admin.create('job');
  await yard.admin.call('POST', '/queue/hold', { process: 'a' });
  await yard.start('a');
  await yard.start('again', { n: 249 });
  await yard.emit('ping');
  const ids = Array.from({ length: 450 }, (_, index) => `missing-${index}`);
  await yard.admin.call('POST', '/bulk/job/all', { ids });
  await yard.server.settle();

  await yard.moveClock(6 * 24);
  expect(await left()).toEqual([253, 451, 1, 1]);
  await yard.moveClock(2 * 24);
  expect(await left()).toEqual([2, 1, 1, 0]);
  await yard.moveClock(23 * 24);
  expect(await left()).toEqual([1, 0, 0, 0]);
});

test('whoever sees a document reads and adds comments, and they make no version', async () => {
  const { server } = await openYard();
  const [ann, bob, mia] = ['ann', 'bob', 'mia'].map(server.as);
  const job = await ann.create('job');
  const path = `${pathOf(job)}/comments`;
  const comment = await mia.call('POST', path, { text: 'Check the seal' });
  expect(comment).toMatchObject({ by: 'mia', text: 'Check the seal' });
  expect(await ann.call('GET', path)).toEqual({ comments: [comment] });
  expect((await ann.read(job)).version).toBe(1);
  expect((await ann.send('POST', path, { text: ' ' })).status).toBe(422);
  expect((await bob.send('GET', path)).status).toBe(404);
  expect((await bob.send('POST', path, { text: 'Hello' })).status).toBe(404);
});
