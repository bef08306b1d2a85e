import { expect, test, vi } from 'vitest';
import { Attempts } from '../commit/attempts';
import { hostOn } from '../commit/host';
import { View } from '../commit/view';
import { holdAnswers, startPeer } from '../effects/testing/peer';
import { script, withScripts } from './testing/scripted';

const COUNT_UP = `const [{ id, fields }] = await docket.query('stock');
  await docket.updateDocument(id, { count: fields.count + 1 });`;

test('G2: a script that runs again has the same clock and dice, and does not call again', async () => {
  const peer = await startPeer();
  const { reached, release } = holdAnswers(peer);
  const code = `const [{ fields }] = await docket.query('stock');
    const body = [Date.now(), new Date(), Math.random(), Math.random()];
    await docket.restCall({ url: '${peer.url}', body });
    return { body, count: fields.count };`;
  const { server, run } = await withScripts({ code }, { allowHosts: [peer.host] });
  const stock = await server.admin.create('stock', { count: 1 });

  const running = run('code');
  await reached;
  await server.admin.edit(stock, { count: 2 });
  release();
  const { body, count } = JSON.parse(await running);
  expect([count, peer.heard.map(({ text }) => JSON.parse(text))]).toEqual([2, [body]]);
  expect(new Date(body[0]).toISOString()).toBe(body[1]);
  expect(new Set([body[2], body[3], JSON.parse(await run('code')).body[2]]).size).toBe(3);
});

test('G4: scripts that fight over a document and catch everything all count, with a pool of one', async () => {
  const peer = await startPeer();
  const code = `try { ${COUNT_UP} await docket.restCall({ url: '${peer.url}' }); } catch { return 'caught'; }
    return 'done';`;
  const settings = { allowHosts: [peer.host], limits: { scriptsAtOnce: 1 } };
  const { server, run, stock } = await withScripts({ code }, settings);
  await server.admin.create('stock', { count: 0 });
  const orders = await Promise.all([...Array(12)].map(() => server.admin.create('order')));

  const results = await Promise.all(orders.map((on) => run('code', { on })));
  expect(results).toEqual(orders.map(() => 'done'));
  expect([(await stock())[0].count, peer.heard.length]).toEqual([12, 12]);
});

test('G12: a script under the lock does not wait for a pool that is full', async () => {
  const peer = await startPeer();
  const { reached, release } = holdAnswers(peer);
  const actions = { wait: `await docket.restCall({ url: '${peer.url}' }); return 'done';` };
  const settings = { allowHosts: [peer.host], limits: { scriptsAtOnce: 1 } };
  const { server, run } = await withScripts(actions, settings);
  const waiting = run('wait');
  await reached;

  const { core } = server;
  const ending = await core.committer.write(({ sql, config, through }) => {
    const view = new View(sql, config, through, new Attempts(), true);
    const locked = hostOn(view, core, { id: 'overdue' }).server;
    return locked.runScript({
      code: 'return 1;',
      seed: locked.derive(''),
      serve: async () => '{}',
    });
  });
  release();
  expect([ending, await waiting]).toEqual([{ kind: 'returned', value: 1 }, 'done']);
});

test('G12: a script that needs a lease leaves the pool to the run that holds it', async () => {
  const peer = await startPeer();
  const { reached, release } = holdAnswers(peer);
  const { server, run } = await withScripts(
    {
      holder: [{ rule: 'restCall', url: peer.url }, script('return "first";', { as: 'result' })],
      waiter: `await docket.restCall({ url: '${peer.url}' }); return 'second';`,
    },
    { allowHosts: [peer.host], limits: { scriptsAtOnce: 1 } },
  );
  const holder = run('holder');
  await reached;
  const waits = vi.spyOn(server.core.committer.leases, 'untilFree');
  const waiter = run('waiter');
  await vi.waitUntil(() => waits.mock.calls.length > 0, 30_000);
  release();
  expect([await holder, await waiter]).toEqual(['first', 'second']);
});
