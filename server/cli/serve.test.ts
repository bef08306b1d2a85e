import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { connectTablet } from '../devices/testing/tablet';
import { holdAnswers, startPeer } from '../effects/testing/peer';
import { openShop } from '../effects/testing/shop';
import { Client, pathOf } from '../testing/client';
import { docket } from './testing/command';

const GOING_AWAY = 1001;

/** The real command, on the data of a shop that has stopped. Its rules call a slow peer. */
async function serveShop(settings = {}) {
  const peer = await startPeer();
  const rules = [{ rule: 'restCall', method: 'POST', url: peer.url }];
  const file = { processes: [{ name: 'call', rules }] };
  const { server, order } = await openShop(rules, { peers: [peer], file });
  await server.stop();
  const serving = docket(['serve'], {
    DOCKET_DATA: server.data,
    DOCKET_DATABASE_URL: server.databaseUrl,
    DOCKET_ALLOW_HOSTS: peer.host,
    // Longer than a test may take, so that a stop that waits for it fails.
    DOCKET_STOP_SECONDS: '600',
    ...settings,
  });
  const admin = new Client(await serving.address(), server.admin.token);
  return { ...serving, ...holdAnswers(peer), server, order, peer, admin };
}

test('G3: a server that is stopped under load finishes what it began, and loses nothing', async () => {
  const { server, order, admin, child, printed, ended, reached, release } = await serveShop();
  const tablet = await connectTablet(admin);
  const dismissed = once(tablet.socket, 'close');
  const unused = connect(Number(new URL(admin.url).port), '127.0.0.1');
  onTestFinished(() => void unused.destroy());
  const keepAlive = { connection: 'keep-alive' };
  const approving = admin.send('POST', `${pathOf(order)}/actions/approve`, {}, keepAlive);
  await reached;

  const statuses = new Set();
  const acknowledged = [];
  async function write() {
    for (let count = 0; count < 1_000; count += 1) {
      const reply = await admin
        .send('POST', '/documents/order', { fields: {} }, keepAlive)
        .catch(() => undefined);
      if (!reply) return;
      statuses.add(reply.status);
      if (acknowledged.push(reply.body.id) === 200) child.kill('SIGTERM');
    }
  }
  await Promise.all(Array.from({ length: 16 }, write));
  await printed(/is stopping/);
  expect((await dismissed)[0]).toBe(GOING_AWAY);
  release();
  expect((await approving).body.document.status).toBe('approved');

  const { code, output } = await ended;
  const events = output.match(/^\{.*/gm).map((line) => JSON.parse(line).msg);
  expect([code, [...statuses], events.at(-1), events.length]).toEqual([
    0,
    [200],
    'The server has stopped.',
    3,
  ]);
  await server.start();
  const kept = (await server.admin.list('order')).map(({ id }) => id);
  expect(kept).toEqual(expect.arrayContaining(acknowledged));
});

test('a server that drains is not ready, but goes on working until a second signal', async () => {
  const { admin, child, printed, ended } = await serveShop({ DOCKET_DRAIN_SECONDS: '600' });
  child.kill('SIGINT');
  await printed(/is stopping/);
  const { status, body } = await admin.send('GET', '/health');
  expect([status, body.error.message]).toEqual([503, 'The server is stopping.']);
  await admin.create('order');

  const insisting = setInterval(() => child.kill('SIGINT'), 100);
  onTestFinished(() => clearInterval(insisting));
  expect((await ended).code).toBe(130);
});

test('G10: a run that outlasts the time to stop is handed over, and calls with the same key', async () => {
  const shop = await serveShop({ DOCKET_STOP_SECONDS: '1', DOCKET_LIMIT_CALL_SECONDS: '600' });
  const { server, admin, peer } = shop;
  const { id } = await admin.call('POST', '/processes/call/runs', {});
  await shop.reached;
  shop.child.kill('SIGTERM');
  expect(await shop.ended).toEqual({ code: 0, output: expect.stringContaining('still under way') });

  shop.release();
  await server.start();
  await server.settle();
  expect((await server.admin.call('GET', `/runs/${id}`)).state).toBe('completed');
  const [first, ...others] = peer.heard.map(({ headers }) => headers['idempotency-key']);
  expect(others).toEqual([first]);
});
