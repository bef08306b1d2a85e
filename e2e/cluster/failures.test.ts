import { expect, test, vi } from 'vitest';
import { connectTablet } from '../../server/devices/testing/tablet';
import { holdAnswers, startPeer } from '../../server/effects/testing/peer';
import { StoreUnavailable } from '../../server/store/database';
import { pathOf } from '../../server/testing/client';
import { openSharedShop, PATIENTLY, usePostgres } from './testing/pair';

const postgres = usePostgres();

/** A shop whose process `pay` calls the bank, and then makes an order. */
async function openPayingShop() {
  const bank = await startPeer();
  const pay = { rule: 'restCall', url: bank.url };
  const rules = [pay, { rule: 'createDocument', type: 'order', fields: { title: '"Paid"' } }];
  const file = { processes: [{ name: 'pay', rules }] };
  const shop = await openSharedShop(postgres, [pay], { peers: [bank], file });
  const { admin } = shop.server;

  async function expectPaidOnce(run) {
    const state = async () => (await admin.call('GET', `/runs/${run.id}`)).state;
    await vi.waitFor(async () => expect(await state()).toBe('completed'), PATIENTLY);
    expect(await admin.list('order', { filter: 'title = "Paid"' })).toHaveLength(1);
    expect(new Set(bank.heard.map(({ headers }) => headers['idempotency-key'])).size).toBe(1);
  }
  return { ...shop, bank, expectPaidOnce };
}

test.each([
  ['killed', 'SIGKILL'],
  ['frozen', 'SIGSTOP'],
])('G10: the run of a server that is %s is taken over, and commits once', async (_how, signal) => {
  const { server, bank, spawnServer, expectPaidOnce } = await openPayingShop();
  await server.stop();
  const victim = await spawnServer();
  const { reached, release } = holdAnswers(bank);
  const run = await victim.as('admin').call('POST', '/processes/pay/runs', {});
  await reached;
  await server.start();
  await server.settle();
  expect(bank.heard, 'it is left alone while its server lives').toHaveLength(1);

  victim.child.kill(signal);
  release();
  await expectPaidOnce(run);
  if (signal === 'SIGKILL') return;

  // It wakes with the bank's answer, and then stops, which waits for what it has under way.
  const ended = new Promise((resolve) => victim.child.once('exit', resolve));
  victim.child.kill('SIGCONT');
  victim.child.kill('SIGTERM');
  await ended;
  await expectPaidOnce(run);
});

test('G10: a document that a killed server was calling out about is freed, with a warning', async () => {
  const { server, bank, order, spawnServer, approve } = await openPayingShop();
  const victim = await spawnServer();
  const { reached, release } = holdAnswers(bank);
  const path = `${pathOf(order)}/actions/approve`;
  const lost = victim.as('ann').send('POST', path, {});
  await reached;
  const edit = server.admin.edit(order, { title: 'Valves' });

  victim.child.kill('SIGKILL');
  await expect(lost).rejects.toThrow();
  release();
  expect((await edit).fields.title).toBe('Valves');
  expect((await approve('mia')).body.error.message).toContain('was cut off');
  expect((await approve('mia')).status).toBe(200);
});

test('G10: a restart of the database loses nothing, and all goes on after it', async () => {
  const { server, bank, order, addServer, expectPaidOnce } = await openPayingShop();
  const second = await addServer();
  const { reached, release } = holdAnswers(bank);
  const run = await server.admin.call('POST', '/processes/pay/runs', {});
  await reached;

  await postgres.stop();
  release();
  const refused = await server.admin.send('PATCH', pathOf(order), { fields: { title: 'Lost' } });
  expect([refused.status, refused.body.error.code]).toEqual([503, 'unavailable']);
  await Promise.all([server.queue.idle(), second.queue.idle()]);
  await postgres.start();

  await expectPaidOnce(run);
  const tablet = await connectTablet(second.as('ann'));
  await server.admin.edit(order, { title: 'Valves' });
  expect(JSON.stringify(await tablet.frameWith('wholes'))).toContain('Valves');
  const reported = server.errors.splice(0);
  expect(reported.filter((error) => !(error instanceof StoreUnavailable))).toEqual([]);
});
