import assert from 'node:assert/strict';
import type { Command } from '#shared/model/command';
import { amount, atMost, type Row } from '../row';
import { connectedDevices, type Device } from '../support/devices';
import { startDocket, stored } from '../support/docket';
import { ORDER_TYPE, orderValues } from '../support/orders';

const DEVICES = 1_000;
const ORDERS_EACH = 25;

/** Each user sees only their own. */
const OWN_ORDERS = {
  ...ORDER_TYPE,
  accessGroups: ORDER_TYPE.accessGroups.map((group) => ({ ...group, members: ['creator'] })),
};

function outboxOf({ name }: Device): Command[] {
  return Array.from({ length: ORDERS_EACH }, (_, index): Command[] => {
    const order = { type: 'order', document: `${name}-${index}` };
    const [create, approve] = [`${order.document}-c`, `${order.document}-a`];
    return [
      { ...order, id: create, kind: 'create', fields: orderValues(index) },
      { ...order, id: approve, kind: 'act', action: 'approve', seenVersion: 0, after: [create] },
    ];
  }).flat();
}

async function catchUp(device: Device, outbox: readonly Command[]): Promise<void> {
  let unanswered = outbox.length;
  const answered = device.until(({ verdicts = [] }) => (unanswered -= verdicts.length) <= 0);
  await Promise.all([device.connect(outbox), answered]);
}

export const reconnect: Row = async () => {
  const docket = await startDocket([OWN_ORDERS]);
  const devices = await connectedDevices(docket, DEVICES);
  const outboxes = new Map(devices.map((device) => [device, outboxOf(device)]));
  for (const device of devices) device.disconnect();

  const start = performance.now();
  await Promise.all([...outboxes].map(([device, outbox]) => catchUp(device, outbox)));
  const seconds = (performance.now() - start) / 1000;
  await docket.stop();

  const approved = await stored(docket, "SELECT id FROM documents WHERE status = 'approved'");
  assert.equal(approved.length, DEVICES * ORDERS_EACH);
  const work = '1,000 devices reconnect with 50 commands each';
  return [{ work, docket: amount(seconds, ' s'), target: atMost(seconds, 30, ' s') }];
};
