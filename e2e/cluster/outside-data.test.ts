import { expect, test } from 'vitest';
import { holdAnswers, startPeer } from '../../server/effects/testing/peer';
import * as feed from '../../server/sources/testing/feed';
import { eventually, notesAfterAll } from '../../server/sql-triggers/testing/erp';
import { manyOrders, useErp } from '../../server/sql-triggers/testing/suite';
import { startTestServer } from '../../server/testing/server';
import { addServerTo, spawnServerBeside, usePostgres } from './testing/pair';

const postgres = usePostgres();
const { openErp } = useErp('postgres');

test('G2: each change in another database runs once, also when the listening server goes', async () => {
  const erp = await openErp([{}], { databaseUrl: await postgres.createDatabase() });
  const { server, run } = erp;
  const victim = await spawnServerBeside(server);
  // The oldest server listens.
  await server.restart();
  await addServerTo(server);

  await run(manyOrders(0, 600));
  await eventually(async () => (await server.admin.list('note')).length).toBeGreaterThan(0);
  victim.child.kill('SIGKILL');
  await run(manyOrders(600, 200));

  await notesAfterAll(erp);
  await eventually(async () => (await server.admin.call('GET', '/queue')).counts).toMatchObject({
    pending: 0,
    sent: 0,
  });
  const expected = Array.from({ length: 800 }, (_, id) => `insert ${id} x`);
  expect(await notesAfterAll(erp)).toEqual(expected);
});

test('G10: another server finishes the crawl of one that is killed, and does each item once', async () => {
  const items = feed.manyParts(300);
  const [supplier, bank] = [await startPeer(() => ({ body: items })), await startPeer()];
  const call = { rule: 'restCall', when: 'ITEM["code"] = "p150"', url: bank.url };
  const on = { onPublish: [feed.note('EVENT["key"]'), call] };
  const server = await startTestServer({
    app: feed.appWith({ kind: 'http', url: supplier.url, key: 'code' }, { on }),
    databaseUrl: await postgres.createDatabase(),
    reach: { allowHosts: [supplier.host, bank.host] },
  });
  const { reached, release } = holdAnswers(bank);
  await server.stop();
  const victim = await spawnServerBeside(server);
  const { id } = await victim.as('admin').call('POST', '/sources/stock/crawls', {});
  await reached;
  await server.start();
  await addServerTo(server);

  victim.child.kill('SIGKILL');
  release();
  const crawl = () => server.admin.call('GET', `/runs/${id}`);
  await eventually(crawl).toMatchObject({ state: 'completed' });
  expect(feed.countsOf(await crawl())).toEqual({ added: 300 });
  const notes = await feed.deskAt(server).notes();
  expect(notes.sort()).toEqual(items.map(({ code }) => code).sort());
});
