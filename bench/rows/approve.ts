import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { atMost, beside, median, type Row } from '../row';
import { stored } from '../support/docket';
import { sendLoad, type Measured, type Post } from '../support/load';
import { checkApproved, startWithOrders } from '../support/orders';
import { scratchFolder } from '../support/scratch';
import { startService, type Service } from '../support/service';

const FLOOR = fileURLToPath(new URL('../support/floor.ts', import.meta.url));

const ROUNDS = 3;
const CROWD = { requests: 5_000, connections: 32 };
const ALONE = { requests: 500, connections: 1 };
const ORDERS = (ROUNDS + 1) * CROWD.requests + ROUNDS * ALONE.requests;

interface Contender extends Service {
  readonly token: string;
  readonly data: string;
  /** Those that have not been sent yet. */
  readonly approvals: Post[];
}

async function startFloor(): Promise<Contender> {
  const [data, token] = [scratchFolder(), 'floor'];
  const service = await startService(FLOOR, [data, String(ORDERS), token]);
  const approvals = Array.from({ length: ORDERS }, (_, id) => ({ path: `/orders/${id}/approve` }));
  return { ...service, data, token, approvals };
}

function send(contender: Contender, { requests, connections }: typeof CROWD): Promise<Measured> {
  const posts = contender.approvals.splice(0, requests);
  return sendLoad(contender, { token: contender.token, posts, connections });
}

export const approve: Row = async () => {
  const [docket, floor] = [await startWithOrders(ORDERS), await startFloor()];

  /** The two take turns, so that whatever else the machine does slows both. */
  async function race(
    shape: typeof CROWD,
    count: number,
  ): Promise<(figure: keyof Measured) => [docket: number, floor: [string, number]]> {
    const rounds: [Measured, Measured][] = [];
    while (rounds.length < count) {
      rounds.push([await send(docket, shape), await send(floor, shape)]);
    }
    return (figure) => [
      median(rounds.map(([ours]) => ours[figure])),
      ['floor', median(rounds.map(([, theirs]) => theirs[figure]))],
    ];
  }

  await race(CROWD, 1);
  const [crowd, alone] = [await race(CROWD, ROUNDS), await race(ALONE, ROUNDS)];
  await Promise.all([docket.stop(), floor.stop()]);
  await checkApproved(docket, ORDERS);
  const approved = `SELECT id FROM orders JOIN history ON document = id WHERE status = 'approved'`;
  assert.equal((await stored(floor, approved)).length, ORDERS, 'The floor left orders unapproved.');

  const latency = alone('medianMilliseconds');
  return [
    { work: 'Approve, 32 connections', ...beside('/s', ...crowd('perSecond'), ['≥', 1, 3]) },
    { work: 'Approve, server CPU for each', ...beside(' µs', ...crowd('cpuMicroseconds')) },
    {
      work: 'Approve, one connection, median',
      ...beside(' ms', ...latency),
      target: atMost(latency[0], 1, ' ms'),
    },
  ];
};
