import assert from 'node:assert/strict';
import type * as Y from 'yjs';
import { amount, atMost, beside, type Figure, type Row } from '../row';
import { connectedDevices, type Device } from '../support/devices';
import { createDocuments, startDocket, stored } from '../support/docket';
import { startHocuspocus } from '../support/hocuspocus';
import { sendLoad } from '../support/load';
import { ORDER_TYPE, orderValues } from '../support/orders';
import type { Service } from '../support/service';

const READERS = 200;
const [SINGLES, BURST] = [200, 1_000];

const COUNT = {
  name: 'count',
  from: { submitted: ['staff'] },
  rules: [{ rule: 'setField', field: 'parcels', value: 'F["parcels"] + 1' }],
};

/** Makes so many changes at once, and resolves when every reader has them all. */
type Change = (count: number) => Promise<unknown>;

/** The server's CPU time for each change: made one at a time, and in a burst. */
async function measure(service: Service, change: Change): Promise<[number, number]> {
  async function perChange(rounds: number, count: number): Promise<number> {
    const before = await service.usage();
    for (let round = 0; round < rounds; round += 1) await change(count);
    return ((await service.usage()).cpuMicroseconds - before.cpuMicroseconds) / (rounds * count);
  }
  await perChange(SINGLES, 1);
  await perChange(1, BURST);
  return [await perChange(SINGLES, 1), await perChange(1, BURST)];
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
  const times = await measure(peer, (count) => {
    const heard = maps.map((map) => reaches(map, made + count));
    for (let index = 0; index < count; index += 1) writer.set(`order${(made += 1) % BURST}`, made);
    return Promise.all(heard);
  });
  await peer.stop();
  return times;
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
  const devices = await connectedDevices(docket, READERS);

  const change: Change = (count) => {
    const load = { ...docket, posts: posts.slice(0, count), connections: Math.min(count, 32) };
    return Promise.all([...devices.map((it) => hearsOf(it, count)), sendLoad(docket, load)]);
  };
  const [single, burst] = await measure(docket, change);

  const [first] = devices;
  assert(first);
  const ofChange = await bytesOf(first, () => change(1));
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
