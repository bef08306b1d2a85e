import { amount, type Figure, type Row } from '../row';
import { sendLoad } from '../support/load';
import { checkApproved, startWithOrders } from '../support/orders';

async function measure(work: string, orders: number, lines: number): Promise<Figure> {
  const docket = await startWithOrders(orders, lines);
  const load = { token: docket.token, connections: 32 };
  await sendLoad(docket, { ...load, posts: docket.approvals.splice(0, orders / 4) });
  const { cpuMicroseconds } = await sendLoad(docket, { ...load, posts: docket.approvals });
  await docket.stop();
  await checkApproved(docket, orders);
  return { work, docket: amount(cpuMicroseconds, ' µs') };
}

/** Shows how the cost of an approval grows with the document. */
export const approveLarge: Row = async () => [
  await measure('Approve with 200 lines, server CPU for each', 800, 200),
  await measure('Approve with 2,000 lines, server CPU for each', 80, 2_000),
];
