import assert from 'node:assert/strict';
import { Client } from '../../server/testing/client';
import { limited, median, type Row } from '../row';
import { serve } from '../support/docket';
import { sendLoad } from '../support/load';
import { checkApproved, startWithOrders } from '../support/orders';
import { timeStart, type Start } from '../support/service';

const ORDERS = 10_000;
const STARTS = 5;

export const server: Row = async () => {
  const docket = await startWithOrders(ORDERS);
  const { token, approvals, data } = docket;
  await sendLoad(docket, { token, posts: approvals, connections: 32 });
  const { peakMegabytes } = await docket.usage();
  await docket.stop();
  await checkApproved(docket, ORDERS);

  async function read(url: string): Promise<void> {
    const page = await new Client(url, token).call('GET', '/documents/order?limit=1');
    assert.equal(page.documents[0]?.status, 'approved');
  }
  const starts: Start[] = [];
  while (starts.length < STARTS) starts.push(await timeStart(() => serve(data), read));
  const seconds = starts.map((start) => start.seconds);
  const megabytes = starts.map((start) => start.megabytes);
  return [
    limited('Server, from launch to its first answer', median(seconds), 1, ' s'),
    limited('Server memory, idle', median(megabytes), 110, ' MB'),
    limited('Server memory, peak under load', peakMegabytes, 300, ' MB'),
  ];
};
