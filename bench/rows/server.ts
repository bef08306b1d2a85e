import assert from 'node:assert/strict';
import { Client } from '../../server/testing/client';
import { limited, median, type Row } from '../row';
import { serve } from '../support/docket';
import { sendLoad } from '../support/load';
import { checkApproved, startWithOrders } from '../support/orders';

const ORDERS = 10_000;
const STARTS = 5;

export const server: Row = async () => {
  const docket = await startWithOrders(ORDERS);
  const { token, approvals, data } = docket;
  await sendLoad(docket, { token, posts: approvals, connections: 32 });
  const { peakMegabytes } = await docket.usage();
  await docket.stop();
  await checkApproved(docket, ORDERS);

  const seconds: number[] = [];
  const megabytes: number[] = [];
  while (seconds.length < STARTS) {
    const start = performance.now();
    const service = await serve(data);
    const page = await new Client(service.url, token).call('GET', '/documents/order?limit=1');
    seconds.push((performance.now() - start) / 1000);
    megabytes.push((await service.usage()).megabytes);
    await service.stop();
    assert.equal(page.documents[0]?.status, 'approved');
  }
  return [
    limited('Server, from launch to its first answer', median(seconds), 1, ' s'),
    limited('Server memory, idle', median(megabytes), 110, ' MB'),
    limited('Server memory, peak under load', peakMegabytes, 300, ' MB'),
  ];
};
