import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type * as Y from 'yjs';
import { amount, atMost, beside, type Figure, type Row } from '../row';
import { connectedDevices, type Device } from '../support/devices';
import { createDocuments, startDocket, stored } from '../support/docket';
import { startHocuspocus } from '../support/hocuspocus';
import { sendLoad } from '../support/load';
import { ORDER_TYPE, orderValues } from '../support/orders';
import type { Service } from '../support/service';

const READERS = 200;
const WARM_UPS = 3;
const [SINGLES, BURST] = [200, 1_000];

const COUNT = {
  name: 'count',
  from: { submitted: ['staff'] },
  rules: [{ rule: 'setField', field: 'parcels', value: 'F["parcels"] + 1' }],
};

/** Makes so many changes at once, and resolves when every reader has them all. */
type Change = (count: number) => Promise<unknown>;

/** The server's CPU time for each change, once its compiler has settled. */
async function measure(service: Service, change: Change, count: number): Promise<number> {
  const rounds = count === 1 ? SINGLES : 1;
  async function perChange(): Promise<number> {
    const before = await service.usage();
    for (let round = 0; round < rounds; round += 1) await change(count);
    return ((await service.usage()).cpuMicroseconds - before.cpuMicroseconds) / (rounds * count);
  }
  for (let round = 0; round < WARM_UPS; round += 1) await perChange();
  return perChange();
}

function hearsOf(reader: Device, count: number): Promise<void> {
  let left = count;
  return reader.until(
    ({ deltas = [], wholes = [] }) => (left -= deltas.length + wholes.length) <= 0,
  );
}

function reaches(map: Y.Map<number>, last: number): Promise<void> {
  return new Promise((resolve) => {
    const look = (): void => {
      if (map.get(`order${last % BURST}`) === last) resolve(map.unobserve(look));
    };
    map.observe(look);
  });
}

async function measurePeer(): Promise<[number, number]> {
  const peer = await startHocuspocus();
  const writer = await peer.join();
  const maps = await Promise.all(Array.from({ length: READERS }, peer.join));
  let made = 0;
  const change: Change = (count) => {
    const heard = maps.map((map) => reaches(map, made + count));
    for (let index = 0; index < count; index += 1) writer.set(`order${(made += 1) % BURST}`, made);
    return Promise.all(heard);
  };
  const burst = await measure(peer, change, BURST);
  const single = await measure(peer, change, 1);
  await peer.stop();
  return [single, burst];
}

async function bytesOf(reader: Device, work: () => Promise<unknown>): Promise<number> {
  const before = reader.bytes;
  await work();
  return reader.bytes - before;
}

function bytesFigure(work: string, bytes: number, limit: number): Figure {
  return { work, docket: amount(bytes), target: atMost(bytes, limit) };
}

export const readers: Row = async () => {
  const docket = await startDocket([{ ...ORDER_TYPE, actions: [COUNT] }]);
  const orders = Array.from({ length: BURST }, (_, index) => orderValues(index));
  await createDocuments(docket, 'order', orders);
  const ids = await stored<string>(docket, 'SELECT id FROM documents');
  const posts = ids.map((id) => ({ path: `/api/documents/order/${id}/actions/count` }));
  const [writer, ...devices] = await connectedDevices(docket, READERS + 1);
  const [[first], [document]] = [devices, ids];
  assert(writer && first && document);

  const heard = (count: number): Promise<void>[] => devices.map((it) => hearsOf(it, count));
  const post: Change = (count) => {
    const load = { ...docket, posts: posts.slice(0, count), connections: 32 };
    return Promise.all([...heard(count), sendLoad(docket, load)]);
  };
  const tap: Change = () => {
    const command = { kind: 'act', type: 'order', document, action: COUNT.name } as const;
    return Promise.all([...heard(1), writer.ask({ ...command, id: randomUUID() })]);
  };
  const burst = await measure(docket, post, BURST);
  const single = await measure(docket, tap, 1);

  const ofChange = await bytesOf(first, () => tap(1));
  first.disconnect();
  const ofReconnect = await bytesOf(first, () => first.connect());
  await docket.stop();

  const [peerSingle, peerBurst] = await measurePeer();
  return [
    {
      work: 'One change to 200 readers, server CPU',
      ...beside(' µs', single, ['Hocuspocus', peerSingle], ['≤', 1, 1]),
    },
    {
      work: 'The same, for each change of a burst',
      ...beside(' µs', burst, ['Hocuspocus', peerBurst], ['≤', 1, 2]),
    },
    bytesFigure('Bytes to a reader for a change of one field', ofChange, 300),
    bytesFigure('Bytes for an idle reconnect', ofReconnect, 1_000),
  ];
};
