import { hash } from 'node:crypto';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connectTablet } from '../../server/devices/testing/tablet';
import { joinRoom } from '../../server/draft/testing/room';
import { holdAnswers, startPeer } from '../../server/effects/testing/peer';
import { shopApp } from '../../server/effects/testing/shop';
import { startMinio } from '../../server/files/testing/minio';
import { queryAt } from '../../server/store/testing/postgres';
import { pathOf } from '../../server/testing/client';
import { ROOT } from '../../shared/draft/cells';
import { openSharedShop, PATIENTLY, usePostgres } from './testing/pair';

const postgres = usePostgres();
const times = (count, work) => Promise.all(Array.from({ length: count }, (_, n) => work(n)));

async function emptyFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'docket-other-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

async function openPair(rules = [], options = {}) {
  const shop = await openSharedShop(postgres, rules, options);
  return { ...shop, first: shop.server, second: await shop.addServer() };
}

test('G7: a change on one server reaches a reader on another, and so does a loss of access', async () => {
  const { first, second, order } = await openPair();
  const tablet = await connectTablet(second.as('bob'));

  await first.as('ann').edit(order, { title: 'Valves' });
  expect(JSON.stringify(await tablet.frameWith('wholes'))).toContain('Valves');
  await first.as('ann').act(order, 'approve');
  expect((await tablet.frameWith('removed')).removed).toEqual([order.id]);
});

test('G2: a command that is resent to another server gets its first verdict', async () => {
  const add = { rule: 'setField', field: 'amount', value: 'F["amount"] + 1' };
  const { first, second, order } = await openPair([add], { action: { to: undefined } });
  const command = { id: 'once', kind: 'act', type: 'order', document: order.id, action: 'approve' };
  const tablets = await times(2, (n) => connectTablet([first, second][n].as('ann')));

  for (const tablet of tablets) tablet.send({ kind: 'command', command });
  for (const tablet of tablets) {
    expect((await tablet.frameWith('verdicts')).verdicts[0]).toMatchObject({ state: 'applied' });
  }
  expect((await second.as('ann').read(order)).fields.amount).toBe('11.50');
});

test('G4: runs on a hot document each see the one before, on whichever server', async () => {
  const add = { rule: 'setField', field: 'amount', value: 'F["amount"] + 1' };
  const { first, second, order } = await openPair([add], { action: { to: undefined } });
  await times(60, (n) => [first, second][n % 2].as('ann').act(order, 'approve'));
  expect((await first.admin.read(order)).fields.amount).toBe('70.50');
});

test('G4: while one server calls out about a document, its writers on another wait', async () => {
  const bank = await startPeer();
  const pair = await openPair([{ rule: 'restCall', url: bank.url }], { peers: [bank] });
  const { second, order } = pair;
  const { reached, release } = holdAnswers(bank);
  const approval = pair.approve();
  await reached;

  const waits = vi.spyOn(second.core.committer.leases, 'untilFree');
  const edit = second.as('mia').edit(order, { title: 'Valves' });
  const rival = second.as('mia').send('POST', `${pathOf(order)}/actions/approve`, {});
  await vi.waitFor(() => expect(waits.mock.calls.length).toBeGreaterThan(1), PATIENTLY);
  await second.as('ann').create('order');
  release();

  expect((await approval).body.document.fields.title).toBe('Pumps');
  expect(await edit).toMatchObject({ status: 'approved', fields: { title: 'Valves' } });
  expect((await rival).status).toBe(409);
  expect(bank.heard).toHaveLength(1);
});

test('G6: a publication and a sign-out hold from the next request to another server', async () => {
  const { first, second } = await openPair();
  // Without the wake-up, only the request's own look at the database can tell it.
  second.core.cluster.removeAllListeners('commit');
  await second.clockwork.close();

  const app = shopApp([]);
  await first.admin.publish({ ...app, types: [...app.types, { name: 'note' }] });
  await second.as('admin').create('note');
  await second.as('ann').call('GET', '/me');
  await first.as('ann').call('POST', '/logout');
  expect((await second.as('ann').send('GET', '/me')).status).toBe(401);
});

test('admins on different servers edit one draft, and see each other', async () => {
  const { first, second } = await openPair();
  const [here, there] = [await joinRoom(first.admin), await joinRoom(second.as('admin'))];
  here.draft.set(ROOT, 'label', 'From here');
  await there.until(({ label }) => label === 'From here');

  here.provider.awareness.setLocalState({ name: 'Eve' });
  const states = () => [...there.provider.awareness.getStates().values()];
  await vi.waitFor(() => expect(states()).toContainEqual({ name: 'Eve' }), PATIENTLY);
});

test('a schedule runs once, and there is one leader', async () => {
  const clock = { now: Date.parse('2027-03-01T12:00Z') };
  const rules = [{ rule: 'createDocument', type: 'order', fields: {} }];
  const file = { processes: [{ name: 'hourly', schedule: { every: 'PT1H' }, rules }] };
  const { first, second } = await openPair([], { file, now: () => clock.now });

  for (let hour = 0; hour < 5; hour += 1) {
    clock.now += 3_600_000;
    await Promise.all([first.settle(), second.clockwork.settle()]);
  }
  expect(await first.admin.list('order')).toHaveLength(1 + 5);
  expect([first, second].map(({ core }) => core.cluster.isLeader)).toEqual([true, false]);
  await first.stop();
  await vi.waitFor(() => expect(second.core.cluster.isLeader).toBe(true), PATIENTLY);
});

test('the fleet shows a device that is connected to another server', async () => {
  const { first, second } = await openPair();
  const connected = async () => {
    await second.core.committer.idle();
    return (await first.admin.call('GET', '/devices')).devices.map((it) => it.isConnected);
  };
  await connectTablet(second.as('ann'));
  expect(await connected()).toEqual([true]);
  await second.close();
  expect(await connected()).toEqual([false]);
});

test('an import is followed on the server that has its file, and is gone with that server', async () => {
  const { first, second } = await openPair();
  const { id } = await second.as('ann').call('POST', '/imports', 'title\nValves');
  const preview = (server) =>
    server.as('ann').send('PUT', `/imports/${id}`, { type: 'order', preview: true });

  expect([(await preview(first)).status, (await preview(second)).status]).toEqual([421, 200]);
  await second.close();
  await vi.waitFor(async () => expect((await preview(first)).status).toBe(404), PATIENTLY);
});

test('servers with no folder in common share a key and a bucket', async () => {
  const minio = await startMinio();
  onTestFinished(minio.close);
  const storage = { key: 'k'.repeat(32), filesUrl: minio.folder() };
  const shop = await openSharedShop(postgres, [], storage);
  const second = await shop.addServer({ ...storage, data: await emptyFolder() });

  const path = `/uploads/${hash('sha256', '0123456789')}?size=10`;
  await shop.server.as('ann').call('PUT', path, '0123');
  const state = await second.as('ann').call('PUT', `${path}&offset=4`, '456789');
  expect(state).toEqual({ received: 10, isWhole: true });
  expect(await shop.server.disk()).not.toContain('0123456789');
});

test('a server with another key or other files does not start', async () => {
  const shop = await openSharedShop(postgres, []);
  const data = await emptyFolder();
  const key = await readFile(join(shop.server.data, 'secret.key'), 'utf8');

  await expect(shop.addServer({ data })).rejects.toThrow('another secret key');
  await expect(shop.addServer({ data, key })).rejects.toThrow(
    'files of this database are not here',
  );
});

test('after a lost key, the steps in the manual bring the installation back', async () => {
  const { server, order } = await openSharedShop(postgres, []);
  await server.admin.call('PUT', '/secrets/token', { value: 'old' });
  await server.admin.call('GET', '/push/key');
  await server.stop();
  await rm(join(server.data, 'secret.key'));
  await expect(server.start()).rejects.toThrow('another secret key');

  const manual = await readFile(new URL('../../docs/operations.md', import.meta.url), 'utf8');
  await queryAt(server.databaseUrl, /`(DELETE FROM .*?)`/.exec(manual)[1]);
  await server.start();
  await server.admin.call('PUT', '/secrets/token', { value: 'new' });
  await server.admin.call('GET', '/push/key');
  expect(await server.as('ann').read(order)).toEqual(order);
});
