import { expect, test } from 'vitest';
import { backedUp, newMachine, serve } from '../backup/testing/backed-up';
import { restoreBackup } from '../backup/restore';
import { planDeviceCommand } from '../commit/commands';
import { startMailServer } from '../effects/testing/mail-server';
import { startPeer } from '../effects/testing/peer';
import { openShop } from '../effects/testing/shop';
import { takeBack } from './offers';

const TABLET = { username: 'ann', device: 'tablet' };
const MAIL = { rule: 'sendEmail', to: 'boss@example.test', subject: 'Approved', body: 'Yes' };

async function sendFromTablet({ core }, command) {
  const { verdict } = await core.committer.run(planDeviceCommand(core, { ...TABLET, command }));
  return { command, stamp: verdict.stamp };
}

/** Ann approves on her tablet after the backup. The server has been restored, and awaits her. */
async function loseApproval(rules, { replay, ...options } = {}) {
  const { server, order } = await openShop(rules, options);
  const { restore } = await backedUp(server);
  const command = {
    id: 'approval',
    kind: 'act',
    type: 'order',
    document: order.id,
    action: 'approve',
  };
  const answered = await sendFromTablet(server, command);
  await server.settle();
  await restore({ replay });
  async function giveBack(offer = answered, sender = TABLET) {
    await takeBack(server.core, sender, { commands: [offer], documents: [] });
    await server.settle();
    return server.admin.call('GET', '/restore');
  }
  return { server, order, answered, giveBack };
}

test.each([
  ['release', 2],
  ['drop', 1],
])(
  'G2 G11: the mail of a replay waits for an admin to %s it, also after Resume',
  async (verb, sent) => {
    const { smtpUrl, received } = await startMailServer();
    const { server, order, giveBack } = await loseApproval([MAIL], { reach: { smtpUrl } });
    await server.admin.call('POST', '/restore/resume');
    await giveBack();
    expect((await giveBack()).runs).toMatchObject({ count: 1, first: [{ document: order.id }] });
    expect((await server.admin.read(order)).status).toBe('approved');
    expect(received).toHaveLength(1);

    expect((await server.admin.call('POST', `/restore/runs/${verb}`)).runs.count).toBe(0);
    await server.settle();
    expect(received).toHaveLength(sent);
  },
);

test('G2 G11: a replay gets the answer of its first call, and makes no second', async () => {
  const bank = await startPeer(() => ({ body: 'receipt 17' }));
  const rules = [
    { rule: 'restCall', method: 'POST', url: `${bank.url}/pay`, body: '{{NOW()}}', as: 'paid' },
    { rule: 'setField', field: 'note', value: 'V["paid"]["body"]' },
  ];
  const { server, order, giveBack } = await loseApproval(rules, { peers: [bank] });
  await giveBack();
  expect(await server.admin.read(order)).toMatchObject({
    status: 'approved',
    fields: { note: 'receipt 17' },
  });
  expect(bank.heard).toHaveLength(1);
});

test('G11: a replay that would have to call again does so only when an admin says', async () => {
  const bank = await startPeer(() => ({ body: 'long '.repeat(10_000) }));
  const rules = [{ rule: 'restCall', method: 'POST', url: `${bank.url}/pay` }];
  const { server, order, giveBack } = await loseApproval(rules, { peers: [bank] });
  expect((await giveBack()).replays.first).toMatchObject([{ obstacle: 'call' }]);
  expect(bank.heard).toHaveLength(1);

  expect((await server.admin.call('POST', '/restore/replays/approval/apply')).replays.count).toBe(
    0,
  );
  expect((await server.admin.read(order)).status).toBe('approved');
  const [first, second] = bank.heard.map(({ headers }) => headers['idempotency-key']);
  expect(second).toBe(first);
});

test('G1: after a restore that is meant to undo work, that work is in the inbox', async () => {
  const { server, order, giveBack } = await loseApproval([], { replay: false });
  await giveBack();
  expect((await server.admin.read(order)).status).toBe('draft');
  const { entries } = await server.admin.call('GET', '/inbox');
  expect(entries).toMatchObject([{ problem: { message: expect.stringContaining('undone') } }]);
});

test('G11: a script cannot go on past a call that is held', async () => {
  const peer = await startPeer();
  const code = `try { await docket.restCall({ url: '${peer.url}' }); } catch {}`;
  const processes = [{ name: 'outer', parameters: [], rules: [{ rule: 'executeScript', code }] }];
  const { server } = await openShop([], { file: { processes }, peers: [peer] });
  await (await backedUp(server)).restore();
  await server.admin.call('POST', '/processes/outer/runs', {});
  await server.settle();
  expect(peer.heard).toEqual([]);
  await server.admin.call('POST', '/restore/runs/release');
  await server.settle();
  expect(peer.heard).toHaveLength(1);
});

test('G11: a run that was pending in the backup does not call again unless it is released', async () => {
  const peer = await startPeer();
  const rules = [{ rule: 'restCall', method: 'POST', url: peer.url }];
  const file = { processes: [{ name: 'report', parameters: [], rules }] };
  const { server } = await openShop([], { file, peers: [peer] });
  const post = async (path) => {
    const answer = await server.admin.call('POST', path, {});
    await server.settle();
    return answer;
  };
  await post('/queue/hold');
  const { id } = await post('/processes/report/runs');
  const { restore } = await backedUp(server);
  await post('/queue/resume');
  await restore();

  await post('/queue/resume');
  await post('/processes/report/runs');
  expect((await server.admin.call('GET', '/restore')).runs.count).toBe(2);
  expect(peer.heard).toHaveLength(1);
  await post('/restore/resume');
  await post('/processes/report/runs');
  expect(peer.heard).toHaveLength(2);
  await post(`/runs/${id}/retry`);
  expect(peer.heard).toHaveLength(3);
});

test.each([
  [
    'another command',
    ({ command, stamp }) => [{ command: { ...command, fields: { title: 'x' } }, stamp }],
  ],
  ['another user', (answered) => [answered, { username: 'mia', device: 'tablet' }]],
  ['no stamp', ({ command }) => [{ command, stamp: '' }]],
])(
  'G1: a stamp vouches for nothing with %s, and the command goes to the inbox',
  async (_case, change) => {
    const { server, order, answered, giveBack } = await loseApproval([]);
    await giveBack(...change(answered));
    expect((await server.admin.read(order)).status).toBe('draft');
    expect((await server.admin.call('GET', '/inbox')).entries).toMatchObject([{ id: 'approval' }]);
  },
);

test('G11: a document whose number was taken on a new machine gets another, and admins are told', async () => {
  const fields = ['title', 'amount'].map((name) => ({ name, type: 'text' }));
  const type = { fields: [...fields, { name: 'number', type: 'sequence' }] };
  const { server } = await openShop([], { type });
  const { file } = await backedUp(server);
  const answered = await sendFromTablet(server, {
    id: 'c',
    kind: 'create',
    type: 'order',
    document: 'lost',
  });
  const machine = await newMachine();
  await restoreBackup(file, machine);

  const { core, signIn, clockwork } = await serve(machine);
  const admin = await signIn('admin');
  expect((await admin.create('order')).fields.number).toBe(2);
  await takeBack(core, TABLET, { commands: [answered], documents: [] });
  expect((await admin.read({ type: 'order', id: 'lost' })).fields.number).toBe(3);
  await clockwork.settle();
  expect(JSON.stringify(await admin.call('GET', '/notifications'))).toContain('It had number 2');
});
