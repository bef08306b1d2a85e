import { expect, test } from 'vitest';
import { pathOf } from '../testing/client';
import { count, openYard, writeNote, yardApp } from './testing/yard';

const ALWAYS = ['create', 'update', 'delete'];

test.each([true, false])(
  'a trigger (vetoable: %s) reads the kind of change, old, new, user and audit',
  async (vetoable) => {
    const text =
      'CRUD & " " & OLD.F["title"] & NEW.F["title"] & " " & USER["name"] & " " & AUDIT["at"]';
    const triggers = [
      {
        name: 'log',
        on: ALWAYS,
        fields: ['title'],
        vetoable,
        rules: [{ rule: 'folder', rules: [writeNote(text)] }],
      },
    ];
    const { server, notes } = await openYard({ job: { triggers } });
    const job = await server.as('ann').create('job', { title: 'a' });
    await server.as('mia').edit(job, { count: 5 });
    await server.as('mia').edit(job, { title: 'b' });
    await server.as('ann').delete(job);
    const expected = ['create aa ann', 'delete bb ann', 'update ab mia'];
    expect(await notes()).toEqual(expected.map((it) => expect.stringMatching(`^${it} 2027-03-01`)));
  },
);

test.each([true, false])(
  'triggers (vetoable: %s) run by priority, then as defined',
  async (vetoable) => {
    const append = (name, priority) => ({
      name,
      priority,
      vetoable,
      on: ['create'],
      rules: [{ rule: 'setField', field: 'title', value: `F["title"] & "${name}"` }],
    });
    const { server, admin } = await openYard({
      job: { triggers: [append('b', 0), append('c', 0), append('a', 1)] },
    });
    const job = await admin.create('job');
    expect(job.fields.title).toBe(vetoable ? 'abc' : null);
    await server.settle();
    expect((await admin.read(job)).fields.title).toBe('abc');
  },
);

test('G5: a later veto leaves nothing of what earlier triggers wrote or queued', async () => {
  const confirm = { rule: 'emitEvent', eventType: 'confirm', delayInTransaction: true };
  const triggers = [
    { name: 'early', on: ['create'], vetoable: true, rules: [writeNote('"early"'), confirm] },
    { name: 'queued', on: ['create'], rules: [writeNote('"queued"')] },
    { name: 'no', on: ['create'], vetoable: true, rules: [{ rule: 'veto', message: 'No' }] },
  ];
  const actions = [{ name: 'hear', kind: 'event', eventType: 'confirm' }];
  const { admin, runs, notes } = await openYard({ job: { triggers, actions } });
  expect((await admin.send('POST', '/documents/job')).body.error.code).toBe('vetoed');
  expect([await runs(), await notes()]).toEqual([[], []]);
});

test('G10: a queued trigger that fails undoes its own writes, and not the change', async () => {
  const rules = [count, { rule: 'terminate', message: 'Broken' }];
  const { admin, runs, counts } = await openYard({
    job: { triggers: [{ name: 'fail', on: ['create'], rules }] },
  });
  await admin.create('job');
  expect(await runs()).toMatchObject([{ state: 'error', error: { message: 'Broken' } }]);
  expect(await counts()).toEqual([0]);
});

test('G4: of many overlapping bookings at once, one wins', async () => {
  const rules = [
    {
      rule: 'query',
      type: 'job',
      filter: 'due = {{F["due"]}} AND _id <> {{DOC["_id"]}}',
      as: 'others',
    },
    { rule: 'veto', when: 'COUNT(V["others"]) > 0', message: 'Taken' },
  ];
  const { server } = await openYard({
    job: { triggers: [{ name: 'overlap', on: ['create', 'update'], vetoable: true, rules }] },
  });
  const book = (user, due) => server.as(user).send('POST', '/documents/job', { fields: { due } });
  const users = ['ann', 'bob', 'mia', 'ann', 'bob', 'mia'];
  const replies = await Promise.all(users.map((user) => book(user, '2027-04-01')));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 422, 422, 422, 422, 422]);

  const others = [(await book('ann', '2027-04-02')).body, (await book('bob', '2027-04-03')).body];
  const fields = { due: '2027-04-04' };
  const moves = await Promise.all(
    others.map((it) => server.admin.send('PATCH', pathOf(it), { fields })),
  );
  expect(moves.map(({ status }) => status).sort()).toEqual([200, 422]);
});

test("Run As puts a trigger and a process under that user's name and within their rights", async () => {
  const touchAll = { rule: 'updateDocuments', type: 'job', filter: '', fields: { count: 1 } };
  const { server, admin, start, runs, counts } = await openYard({
    job: { triggers: [{ name: 'note', on: ['delete'], runAs: 'bob', rules: [writeNote('"x"')] }] },
    processes: [{ name: 'touch', runAs: 'ann', rules: [touchAll] }],
  });
  const own = await server.as('ann').create('job');
  const other = await server.as('bob').create('job');
  await start('touch');
  expect(await counts()).toEqual([1, 0]);
  expect((await admin.history(own)).at(-1).user).toBe('ann');
  await admin.delete(other);
  expect((await runs('kind=trigger'))[0].error.message).toMatch(/may not create/);
});

test.each([
  [true, 'failure', 'error', []],
  [false, 'failure', 'error', ['kept']],
  [true, 'success', 'completed', ['kept']],
])(
  'a process (transactional: %s) that ends in %s is %s and leaves %j',
  async (transactional, outcome, state, left) => {
    const rules = [writeNote('"kept"'), { rule: 'terminate', outcome }, writeNote('"never"')];
    const { start, runs, notes } = await openYard({
      processes: [{ name: 'p', transactional, rules }],
    });
    await start('p');
    expect([(await runs())[0].state, await notes()]).toEqual([state, left]);
  },
);

test('a process that is waited for gives its result, and one that is not runs after the commit', async () => {
  const double = {
    name: 'double',
    parameters: ['n'],
    rules: [{ rule: 'setVariable', name: 'result', value: 'V["n"] * 2' }],
  };
  const log = { name: 'log', parameters: ['text'], rules: [writeNote('V["text"]')] };
  const rules = [
    { rule: 'runProcess', process: 'double', parameters: { n: 21 }, wait: true, as: 'answer' },
    { rule: 'setField', field: 'count', value: 'V["answer"]' },
    { rule: 'runProcess', process: 'log', parameters: { text: '"later"' } },
  ];
  const actions = [{ name: 'work', from: { open: ['owner'] }, rules }];
  const { admin, runs, detail, notes } = await openYard({
    job: { actions },
    processes: [double, log],
  });
  expect((await admin.act(await admin.create('job'), 'work')).fields.count).toBe(42);
  expect(await notes()).toEqual(['later']);
  const [only, ...others] = await runs();
  expect([(await detail(only)).lineage.chain, others]).toEqual([['Work', 'Log'], []]);
});

test('a queued trigger that is not transactional keeps its writes when it fails', async () => {
  const rules = [count, writeNote('CRUD'), { rule: 'terminate' }];
  const triggers = [{ name: 'fail', on: ['create', 'delete'], transactional: false, rules }];
  const { admin, runs, counts, notes } = await openYard({ job: { triggers } });
  const job = await admin.create('job');
  expect(await counts()).toEqual([1]);
  await admin.delete(job);
  expect([await counts(), await notes()]).toEqual([[], ['create', 'delete']]);
  expect(await runs('state=error')).toHaveLength(2);
});

test('the audit of a change says who made it, and what it left', async () => {
  const text =
    'JOIN([AUDIT["user"], AUDIT["kind"], AUDIT["version"], AUDIT["status"], JOIN(AUDIT["changed"])], " ")';
  const triggers = [{ name: 'log', on: ['update'], rules: [writeNote(text)] }];
  const { server, admin, notes } = await openYard({ job: { triggers } });
  await server.as('mia').edit(await admin.create('job'), { title: 'Pumps', count: 1 });
  expect(await notes()).toEqual(['mia update 2 open count, title']);
});

test.each([true, false])(
  'a trigger (vetoable: %s) runs only while it is active and its condition is met',
  async (vetoable) => {
    const condition =
      'CRUD = "update" AND NEW.F["count"] > OLD.F["count"] AND F["title"] = "a" AND USER["name"] = "mia" AND AUDIT["version"] > 1';
    const common = { on: ALWAYS, vetoable, rules: [writeNote('"at " & NEW.F["count"]')] };
    const triggers = [
      { ...common, name: 'rise', condition },
      { ...common, name: 'off', active: false },
      { ...common, name: 'never', condition: false, runAs: 'nobody' },
    ];
    const { server, runs, notes } = await openYard({ job: { triggers } });
    const job = await server.as('ann').create('job', { title: 'a' });
    await server.as('ann').edit(job, { count: 3 });
    await server.as('mia').edit(job, { count: 2 });
    await server.as('mia').edit(job, { count: 5 });
    await server.as('ann').delete(job);
    expect(await notes()).toEqual(['at 5']);
    expect(await runs()).toHaveLength(vetoable ? 0 : 1);
  },
);

test("a queued trigger's condition is decided at the commit, and may follow a reference", async () => {
  const fields = [
    { name: 'title', type: 'text' },
    { name: 'parent', type: 'reference', to: 'job' },
  ];
  const condition = 'REF["parent"].F["title"] = "urgent"';
  const triggers = [{ name: 'log', on: ['create'], condition, rules: [writeNote('F["title"]')] }];
  const { admin, notes } = await openYard({ job: { fields, triggers } });
  await admin.call('POST', '/queue/hold', {});
  const parent = await admin.create('job', { title: 'urgent' });
  await admin.create('job', { title: 'early', parent: parent.id });
  await admin.edit(parent, { title: 'calm' });
  await admin.create('job', { title: 'late', parent: parent.id });
  await admin.call('POST', '/queue/resume', {});
  expect(await notes()).toEqual(['early']);
});

const broken = { name: 'share', on: ['create'], condition: '1 / F["count"] > 0', rules: [count] };
const NOT_WORKED_OUT = {
  message: 'The condition of "Share" could not be worked out. A number cannot be divided by zero.',
};

test('a vetoable trigger whose condition fails refuses the change', async () => {
  const { admin, counts } = await openYard({ job: { triggers: [{ ...broken, vetoable: true }] } });
  expect((await admin.send('POST', '/documents/job')).body.error).toMatchObject(NOT_WORKED_OUT);
  expect(await counts()).toEqual([]);
});

test.each([
  ['F["count"] = 0', 1],
  ['F["count"] > 0', 0],
])(
  'G10: a queued trigger whose condition fails leaves a failed run, whose retry goes by %s',
  async (condition, left) => {
    const { admin, runs, counts } = await openYard({ job: { triggers: [broken] } });
    await admin.create('job');
    const [failed] = await runs();
    expect(failed).toMatchObject({ state: 'error', error: NOT_WORKED_OUT });
    expect(await counts()).toEqual([0]);

    await admin.call('PUT', '/app', yardApp({ job: { triggers: [{ ...broken, condition }] } }));
    await admin.call('POST', `/runs/${failed.id}/retry`, {});
    expect(await runs()).toMatchObject([{ state: 'completed' }]);
    expect(await counts()).toEqual([left]);
  },
);
