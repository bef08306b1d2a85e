import { describe, expect, test } from 'vitest';
import { startPeer } from '../effects/testing/peer';
import { startMailServer } from '../effects/testing/mail-server';
import { openShop, shopApp } from '../effects/testing/shop';

const setNote = (value) => ({ rule: 'setField', field: 'note', value });
const note = (value, old = null) => ({ field: 'note', old, new: value });
const cap = {
  ...{ name: 'cap', on: ['create', 'update'], vetoable: true },
  rules: [{ rule: 'veto', when: 'F["amount"] > 100', message: 'Up from {{OLD.F["amount"]}}.' }],
};

async function open(rules, options) {
  const shop = await openShop(rules, options);
  const defaults = { kind: 'action', type: 'order', name: 'approve', document: shop.order.id };
  const send = (request) => shop.server.admin.send('POST', '/test', { ...defaults, ...request });
  return { ...shop, send, tryOut: async (request) => (await send(request)).body };
}

test('a test, vetoed or not, leaves every byte as it was and contacts nobody', async () => {
  const [peer, mail] = [await startPeer(), await startMailServer()];
  const code = `await docket.createDocument('order', { title: 'Spare' });
    await docket.restCall({ url: '${peer.url}/script' });`;
  const rules = [
    { rule: 'sendEmail', to: 'ann', subject: 'Later' },
    { rule: 'sendEmail', to: 'ann', subject: 'Now', delayInTransaction: false },
    { rule: 'emitEvent', eventType: 'approved', delayInTransaction: true },
    { rule: 'restCall', url: `${peer.url}/pay`, as: 'paid' },
    { rule: 'executeScript', code },
    setNote('V["paid"]["body"]["id"]'),
    { rule: 'postComment', message: 'Paid.' },
  ];
  const options = { peers: [peer], reach: { smtpUrl: mail.smtpUrl }, type: { triggers: [cap] } };
  const { server, order, tryOut, approve } = await open(rules, options);
  await server.settle();
  const before = await server.disk();

  const mockAnswers = [{ url: `${peer.url}/pay`, body: { id: 'T7' } }];
  const passed = await tryOut({ mockAnswers, user: 'mia' });
  expect(passed.writes).toMatchObject([
    { kind: 'create', status: { old: null, new: 'draft' }, changes: [{ new: 'Spare' }] },
    { id: order.id, status: { new: 'approved' }, changes: [note('T7')], comments: ['Paid.'] },
  ]);
  expect(passed.calls.map(({ isMocked }) => isMocked)).toEqual([true, false]);
  expect(passed.queued).toMatchObject([
    { waitsForCommit: false, task: { message: { subject: 'Now' } } },
    { waitsForCommit: true, task: { message: { subject: 'Later' } } },
    { waitsForCommit: true, task: { eventType: 'approved' } },
  ]);

  const vetoed = await tryOut({ fields: { amount: 101 } });
  expect(vetoed).toMatchObject({ state: 'failed', problem: { code: 'vetoed' }, writes: [] });
  expect(vetoed.queued).toEqual([passed.queued[0]]);

  await server.settle();
  expect((await server.disk()) === before).toBe(true);
  expect([peer.heard, mail.received]).toEqual([[], []]);

  // The same action, run in earnest, does reach both.
  await approve();
  await server.settle();
  expect([peer.heard.length, mail.received.length]).toEqual([2, 2]);
});

test('G6: a secret, what is made of it and a new password show nowhere in the result', async () => {
  const key = 'SECRET["key"]';
  const { server, tryOut } = await open([
    { rule: 'restCall', url: `http://127.0.0.1/?k={{${key}}}`, body: `{{UPPER(${key})}}` },
    { rule: 'emitEvent', eventType: 'x', info: { key } },
    { rule: 'generatePassword', as: 'fresh' },
    { rule: 'setPassword', user: '"bob"', password: 'V["fresh"]' },
    { rule: 'executeScript', code: 'console.log(docket.secret("key"));' },
    setNote(key),
  ]);
  await server.admin.call('PUT', '/secrets/key', { value: 'open sesame' });
  const result = await tryOut();
  expect(JSON.stringify(result)).not.toMatch(/sesame/i);
  expect(result.writes[0].changes).toEqual([note('••••')]);
  expect(result.queued[1].task.message.password).toBe('••••');
  expect(result.trace.steps[5].values).toEqual([{ source: 'log', value: '••••' }]);
});

describe('actions', () => {
  test("a user action keeps to the chosen user's rights, and asks its questions", async () => {
    const { tryOut } = await open([
      { rule: 'confirmDialog', message: 'Sure?' },
      { rule: 'showNotification', message: 'Thanks, {{USER["name"]}}' },
    ]);
    expect((await tryOut({ user: 'bob' })).problem.code).toBe('forbidden');
    expect((await tryOut({ user: 'ann' })).problem.question.message).toBe('Sure?');
    const { messages } = await tryOut({ user: 'ann', answers: { confirm: true } });
    expect(messages[0].message).toBe('Thanks, ann');
  });

  test('a mock document has a status and a creator, and queries find it', async () => {
    const { tryOut } = await open([
      { rule: 'query', type: 'order', filter: 'amount > 10', as: 'all' },
      setNote('SUM(V["all"][*].F["amount"])'),
    ]);
    const fields = { amount: 20 };
    expect((await tryOut({ user: 'ann', document: { fields } })).writes).toMatchObject([
      { id: 'mock', kind: 'update', changes: [note('30.5')] },
    ]);
    expect((await tryOut({ document: { status: 'approved' } })).problem.code).toBe('wrong_status');
    const others = { user: 'ann', document: { createdBy: 'mia' } };
    expect((await tryOut(others)).problem.code).toBe('not_found');
  });

  test('a draft is run in place of the app, on a document that is fitted to it', async () => {
    const { server, tryOut, send } = await open([]);
    const app = shopApp([setNote('F["twice"]')]);
    app.types[0].fields.push({ name: 'twice', type: 'integer', computed: 'F["amount"] * 2' });
    expect((await tryOut({ app })).writes[0].changes).toEqual([note('21')]);
    expect((await server.admin.call('GET', '/app/versions')).versions).toHaveLength(1);
    const { body } = await send({ app: shopApp([setNote('F["twice"]')]) });
    expect(body.error.field).toBe('types.order.actions.approve.rules[0].value');
  });

  test('bulk, scheduled and event actions keep their grants and filters', async () => {
    const rules = [setNote('USER["name"]')];
    const actions = [
      { name: 'bulk', kind: 'bulk', from: { draft: ['managers'] }, rules },
      { name: 'night', kind: 'scheduled', schedule: { daily: '02:00' }, active: false, rules },
      {
        ...{ name: 'paid', kind: 'event', eventType: 'paid', filter: 'title = {{F["title"]}}' },
        rules: [setNote('EVENT["by"]')],
      },
    ];
    const { tryOut } = await open([], { type: { actions } });
    const resultOf = async (request) => {
      const { problem, writes } = await tryOut(request);
      return problem?.code ?? writes[0].changes[0].new;
    };
    expect(await resultOf({ name: 'bulk', user: 'mia' })).toBe('mia');
    expect(await resultOf({ name: 'bulk', user: 'ann' })).toBe('forbidden');
    expect(await resultOf({ name: 'night' })).toBe('Docket automation');
    expect(await resultOf({ name: 'paid', info: { title: 'Pumps', by: 'card' } })).toBe('card');
    expect(await resultOf({ name: 'paid', info: { title: 'Hoses' } })).toBe('condition');
  });
});

test('a trigger gets old and new values, and says when it would not fire', async () => {
  const told = 'CRUD & " " & OLD.F["title"] & " " & NEW.F["title"] & " " & USER["name"]';
  const log = { name: 'log', on: ['update', 'delete'], fields: ['title'] };
  const triggers = [
    cap,
    { ...log, rules: [{ rule: 'emitEvent', eventType: 'x', info: { told } }] },
  ];
  const { tryOut } = await open([], { type: { triggers } });
  const tryTrigger = (name, more) => tryOut({ kind: 'trigger', name, user: 'bob', ...more });

  expect((await tryTrigger('cap', { fields: { amount: 101 } })).problem.message).toBe(
    'Up from 10.50.',
  );
  const created = await tryTrigger('cap', { crud: 'create', document: { fields: { amount: 1 } } });
  expect(created).toMatchObject({ state: 'applied', writes: [{ kind: 'create' }] });

  const toldOf = async (more) => (await tryTrigger('log', more)).queued[0].task.info.told;
  expect(await toldOf({ fields: { title: 'Hoses' } })).toBe('update Pumps Hoses bob');
  expect(await toldOf({ crud: 'delete' })).toBe('delete Pumps Pumps bob');
  const { problem } = await tryTrigger('log', { status: 'approved' });
  expect(problem.message).toBe('This change does not fire Log.');
});

test.each([true, false])(
  'a trigger (vetoable: %s) is tried while it is inactive, but not past its condition',
  async (vetoable) => {
    const rules = [{ rule: 'postComment', message: 'Large.' }];
    const condition = '100 / F["amount"] < 1';
    const triggers = [{ name: 'large', on: ['update'], active: false, vetoable, condition, rules }];
    const { tryOut } = await open([], { type: { triggers } });
    const tryWith = (amount) => tryOut({ kind: 'trigger', name: 'large', fields: { amount } });

    expect((await tryWith(500)).writes).toMatchObject([{ comments: ['Large.'] }]);
    expect((await tryWith(5)).trace.steps).toMatchObject([
      { label: 'Large', state: 'skipped', reason: 'Its condition is not met.' },
    ]);
    expect((await tryWith(0)).problem.message).toMatch(/condition of "Large" could not/);
  },
);

test('a process gets its parameters, and a loop of calls is cut short', async () => {
  const code = `for (let i = 0; i < docket.parameters.times; i++) {
    await docket.restCall({ url: 'http://127.0.0.1/' + i }); }`;
  const processes = [
    { name: 'ping', parameters: ['times'], rules: [{ rule: 'executeScript', code }] },
  ];
  const { tryOut } = await open([], { file: { processes } });
  const process = { kind: 'process', name: 'ping', type: undefined, document: undefined };
  expect((await tryOut({ ...process, parameters: { times: 2 } })).calls).toHaveLength(2);
  const { problem } = await tryOut({ ...process, parameters: { times: 1e9 } });
  expect(problem.message).toContain('at most 1000 outside calls');
  expect((await tryOut({ ...process, parameters: { time: 2 } })).error.message).toContain('"time"');
});

test('a request that is wrong is told why, and only admins may test', async () => {
  const { server, send } = await open([]);
  const cases = [
    [{ name: 'aprove' }, 404, 'no action named "aprove"'],
    [{ document: 'gone' }, 404, 'no order with the id "gone"'],
    [{ user: 'zoe' }, 422, 'no active user named "zoe"'],
    [{ document: { status: 'lost' } }, 422, 'no status named "lost"'],
    [{ document: { fields: { amount: 'ten' } } }, 422, 'Amount must be a number'],
    [{ info: { a: JSON.parse('['.repeat(99) + ']'.repeat(99)) } }, 422, 'nested at most'],
  ];
  for (const [request, status, message] of cases) {
    const error = { message: expect.stringContaining(message) };
    expect(await send(request)).toMatchObject({ status, body: { error } });
  }
  expect((await server.as('mia').send('POST', '/test', {})).status).toBe(403);
});
