import { expect, test, vi } from 'vitest';
import { holdAnswers, startPeer } from '../effects/testing/peer';
import { openShop } from '../effects/testing/shop';
import { retryRun } from '../queue/control';

const call = (url: string, more = {}) => ({ rule: 'restCall', url, ...more });
const setNote = (value: string) => ({ rule: 'setField', field: 'note', value });

test.each([
  ['the action', (pay) => ({ rules: [pay], processes: [] })],
  [
    'a process that it waits for',
    (pay) => ({
      rules: [{ rule: 'runProcess', process: 'pay', wait: true }],
      processes: [{ name: 'pay', rules: [pay] }],
    }),
  ],
])('G4: approvals at once pay once, with the call in %s', async (_place, build) => {
  const bank = await startPeer();
  const { rules, processes } = build(call(bank.url));
  const shop = await openShop(rules, { peers: [bank], file: { processes } });
  const replies = await Promise.all(['ann', 'mia', 'admin'].map((user) => shop.approve(user)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  expect(bank.heard).toHaveLength(1);
});

test('G4: during a call other documents can be written, and its own waits', async () => {
  const bank = await startPeer();
  const shop = await openShop([call(bank.url)], { peers: [bank] });
  const { reached, release } = holdAnswers(bank);
  const { leases } = shop.server.core.committer;
  const approval = shop.approve();
  await reached;

  await shop.server.admin.create('order');
  const waits = vi.spyOn(leases, 'untilFree');
  const edit = shop.server.admin.edit(shop.order, { title: 'Valves' });
  await vi.waitFor(() => expect(waits).toHaveBeenCalled());
  release();
  expect((await approval).body.document.fields.title).toBe('Pumps');
  expect(await edit).toMatchObject({ status: 'approved', fields: { title: 'Valves' } });
});

test('a queued run leaves the lock to make its call', async () => {
  const bank = await startPeer();
  const triggers = [{ name: 'pay', on: ['update'], rules: [call(bank.url)] }];
  const shop = await openShop([], { peers: [bank], type: { triggers } });
  const { reached, release } = holdAnswers(bank);
  await shop.approve();
  await reached;
  await shop.server.admin.create('order');
  release();
  expect(await shop.runs()).toMatchObject([{ state: 'completed' }]);
});

/** Approves an order whose parent is renamed from Old to New while the call is under way. */
async function approveWhileParentChanges(rulesFor: (url: string) => unknown[], status = 200) {
  const bank = await startPeer(() => ({ status, body: 'receipt' }));
  const shop = await openShop(rulesFor(bank.url), { peers: [bank] });
  const { admin } = shop.server;
  const parent = await admin.create('order', { title: 'Old' });
  await admin.edit(shop.order, { parent: parent.id });
  const { reached, release } = holdAnswers(bank);
  const approval = shop.approve();
  await reached;
  await admin.edit(parent, { title: 'New' });
  release();
  return { body: (await approval).body, calls: bank.heard.length };
}

const PARENT = 'REF["parent"].F["title"]';

test.each([200, 500])('a run that goes stale after a %i does not call again', async (status) => {
  const { body, calls } = await approveWhileParentChanges(
    (url) => [
      setNote(PARENT),
      call(url, { as: 'r', allowErrors: true, body: '{{NOW()}}' }),
      setNote('F["note"] & " " & V["r"]["body"]'),
    ],
    status,
  );
  expect([body.document.fields.note, calls]).toEqual(['New receipt', 1]);
});

test.each([
  ['with other values', { body: `{{${PARENT}}}` }],
  ['not at all', { when: `${PARENT} = "Old"` }],
])('a run that would now call %s fails visibly', async (_how, settings) => {
  const { body, calls } = await approveWhileParentChanges((url) => [call(url, settings)]);
  expect(body.error.message).toContain('already been made');
  expect(calls).toBe(1);
});

test('G10: a retry repeats the call that failed, and not the one that succeeded', async () => {
  const bank = await startPeer(({ url }) => ({ status: url === '/pay' ? 200 : 503 }));
  const rules = [call(`${bank.url}/pay`, { body: '{{NOW()}}' }), call(`${bank.url}/book`)];
  const triggers = [{ name: 'settle', on: ['update'], rules }];
  const shop = await openShop([], { peers: [bank], type: { triggers } });
  await shop.approve();
  const [failed] = await shop.runs();
  expect(failed.state).toBe('error');

  await shop.server.restart();
  bank.respond = () => ({});
  const { core } = shop.server;
  await core.committer.write((transaction) => retryRun(core, transaction, failed.id));
  expect(await shop.runs()).toMatchObject([{ state: 'completed' }]);
  expect(bank.heard.map(({ url }) => url)).toEqual(['/pay', '/book', '/book']);
  const [pay, book, again] = bank.heard.map(({ headers }) => headers['idempotency-key']);
  expect([pay === book, book === again]).toEqual([false, true]);
  expect(await core.database.reader.all('SELECT * FROM journal')).toEqual([]);
});

const headers = { 'idempotency-key': 'k' };

/** Ann's approval has made its call, but the server went down before it could commit. */
async function brokenOffApproval() {
  const bank = await startPeer();
  const shop = await openShop([call(bank.url)], { peers: [bank] });
  const change = (text: string) => shop.server.core.committer.write(({ sql }) => sql.run(text));
  await change('ALTER TABLE history RENAME TO broken');
  expect((await shop.approve('ann', {}, headers)).status).toBe(500);
  expect(shop.server.errors.splice(0)).toHaveLength(1);

  await change('ALTER TABLE broken RENAME TO history');
  await shop.server.restart();
  return { bank, shop };
}

test('G2: a request that is resent after its commit broke off does not call again', async () => {
  const { bank, shop } = await brokenOffApproval();
  expect((await shop.approve('ann', {}, headers)).status).toBe(200);
  expect(bank.heard).toHaveLength(1);
  expect(await shop.server.core.database.reader.all('SELECT * FROM claims')).toEqual([]);
});

test('G4: whoever approves after another broke off is warned before anything is paid again', async () => {
  const { bank, shop } = await brokenOffApproval();
  expect((await shop.approve('mia')).body.error.message).toMatch(/was cut off/);
  expect(bank.heard).toHaveLength(1);
  expect((await shop.approve('mia')).status).toBe(200);
  expect(bank.heard).toHaveLength(2);
});

test('a call is made during the action, and a rollback does not undo it', async () => {
  const bank = await startPeer();
  const rules = [setNote('"paid"'), call(bank.url), { rule: 'terminate' }];
  const shop = await openShop(rules, { peers: [bank] });
  expect((await shop.approve()).status).toBe(422);
  expect(await shop.server.admin.read(shop.order)).toEqual(shop.order);
  expect(bank.heard).toHaveLength(1);
});
