import assert from 'node:assert/strict';
import { Client } from '../../server/testing/client';
import { beside, median, type Figure, type Row } from '../row';
import { approveInBulk, BULK_TYPE, importOrders, reopenOnSchedule } from '../support/bulk-work';
import { startDirectus, type Directus } from '../support/directus';
import { countStored, serve, startDocket, stored, USERNAME, type Docket } from '../support/docket';
import { sendLoad, type Measured, type Post } from '../support/load';
import { approvalOf, checkApproved, csvOf, manyOrders } from '../support/orders';
import { timeStart } from '../support/service';

const ROUNDS = 3;

/** Requests in a round: Directus gets fewer, since each takes it far longer. */
const CROWD = { docket: 5_000, directus: 300, connections: 32 };
const ALONE = { docket: 500, directus: 100, connections: 1 };

/** Orders in a round of bulk work, and in each request of it to Directus. */
const [ORDERS, BATCH] = [4_000, 1_000];

type Pair = [docket: number, directus: [name: string, value: number]];

/** The two take turns. Gives each one's median of any figure. */
async function race<T>(
  ours: () => Promise<T>,
  theirs: () => Promise<T>,
): Promise<(figureOf: (result: T) => number) => Pair> {
  const rounds: [T, T][] = [];
  while (rounds.length < ROUNDS) rounds.push([await ours(), await theirs()]);
  return (figureOf) => [
    median(rounds.map(([result]) => figureOf(result))),
    ['Directus', median(rounds.map(([, result]) => figureOf(result)))],
  ];
}

/** Gives the milliseconds that it took. */
async function inBatches<T>(all: T[], send: (batch: T[]) => Promise<unknown>): Promise<number> {
  const start = performance.now();
  for (let at = 0; at < all.length; at += BATCH) await send(all.slice(at, at + BATCH));
  return performance.now() - start;
}

function createIn(peer: Directus, count: number): Promise<number> {
  return inBatches(manyOrders(count), (batch) =>
    peer.call('POST', '/items/orders?fields=id', batch),
  );
}

function submittedIn(peer: Directus): Promise<number[]> {
  return stored(peer, "SELECT id FROM orders WHERE status = 'submitted'");
}

async function checkPeer(peer: Directus, count: number): Promise<void> {
  const approved = await countStored(
    peer,
    `directus_revisions r JOIN orders o ON o.id = r.item
      WHERE r.collection = 'orders' AND r.delta ->> 'status' = 'approved'
      AND o.status = 'approved' AND o.approvedBy IS NOT NULL AND o.approvedAt IS NOT NULL`,
  );
  assert.equal(approved, count, `Directus approved ${approved} of ${count} orders.`);
}

function approvalsFor(side: 'docket' | 'directus'): number {
  return (ROUNDS + 1) * CROWD[side] + ROUNDS * ALONE[side];
}

async function approving(docket: Docket, peer: Directus): Promise<Figure[]> {
  const count = approvalsFor('docket');
  await importOrders(docket, count, csvOf(manyOrders(count)));
  await createIn(peer, approvalsFor('directus'));
  await peer.setFlow('active');
  const body = { status: 'approved' };
  const unsent = {
    docket: (await stored<string>(docket, 'SELECT id FROM documents')).map(approvalOf),
    directus: (await submittedIn(peer)).map((id): Post => ({
      method: 'PATCH',
      path: `/items/orders/${id}`,
      body,
    })),
  };
  const sender = (side: keyof typeof unsent, shape: typeof CROWD) => (): Promise<Measured> => {
    const [server, posts] = [
      side === 'docket' ? docket : peer,
      unsent[side].splice(0, shape[side]),
    ];
    return sendLoad(server, { token: server.token, posts, connections: shape.connections });
  };

  await sender('docket', CROWD)();
  await sender('directus', CROWD)();
  const crowd = await race(sender('docket', CROWD), sender('directus', CROWD));
  const alone = await race(sender('docket', ALONE), sender('directus', ALONE));
  await assert.rejects(peer.call('PATCH', '/items/orders/1', body), 'The flow checks nothing.');
  await peer.setFlow('inactive');
  await checkApproved(docket, count);
  await checkPeer(peer, approvalsFor('directus'));
  return [
    {
      work: 'Approve, 32 connections',
      ...beside('/s', ...crowd((it) => it.perSecond), ['≥', 30, 1]),
    },
    {
      work: 'Approve, one connection, median',
      ...beside(' ms', ...alone((it) => it.medianMilliseconds)),
    },
  ];
}

async function bulkWork(docket: Docket, peer: Directus): Promise<Figure[]> {
  const csv = csvOf(manyOrders(ORDERS));
  const data = { status: 'approved', approvedBy: USERNAME };
  const update = (keys: number[]): Promise<unknown> =>
    peer.call('PATCH', '/items/orders?fields=id', { keys, data });
  const both = await race<[number, number]>(
    async () => [await importOrders(docket, ORDERS, csv), await approveInBulk(docket, ORDERS)],
    async () => [await createIn(peer, ORDERS), await inBatches(await submittedIn(peer), update)],
  );
  await checkPeer(peer, approvalsFor('directus') + ROUNDS * ORDERS);
  const all = approvalsFor('docket') + ROUNDS * ORDERS;
  const scheduled = (all * 1000) / (await reopenOnSchedule(docket, all));

  const imports = both(([milliseconds]) => (ORDERS * 1000) / milliseconds);
  const updates = both(([, milliseconds]) => (ORDERS * 1000) / milliseconds);
  return [
    { work: 'Import', ...beside('/s', ...imports, ['≥', 6, 1]) },
    { work: 'Bulk action', ...beside('/s', ...updates, ['≥', 4, 1]) },
    { work: 'Scheduled action', ...beside('/s', scheduled, updates[1], ['≥', 4, 1]) },
  ];
}

async function footprint(docket: Docket, peer: Directus): Promise<Figure[]> {
  const [ours, theirs] = [await docket.usage(), await peer.usage()];
  await Promise.all([docket.stop(), peer.stop()]);
  const starts = await race(
    () =>
      timeStart(
        () => serve(docket.data),
        (url) => new Client(url, docket.token).call('GET', '/documents/order?limit=1'),
      ),
    () => timeStart(peer.launch, () => peer.call('GET', '/items/orders?limit=1')),
  );
  return [
    { work: 'From launch to the first answer', ...beside(' s', ...starts((it) => it.seconds)) },
    { work: 'Memory, idle', ...beside(' MB', ...starts((it) => it.megabytes)) },
    {
      work: 'Memory, peak',
      ...beside(' MB', ours.peakMegabytes, ['Directus', theirs.peakMegabytes]),
    },
  ];
}

export const directus: Row = async () => {
  const [peer, docket] = [await startDirectus(), await startDocket([BULK_TYPE])];
  const figures = [
    ...(await approving(docket, peer)),
    ...(await bulkWork(docket, peer)),
    ...(await footprint(docket, peer)),
  ];
  return figures.map((figure) => ({ ...figure, work: `Beside Directus: ${figure.work}` }));
};
