import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { encodeDeviceMessage, encodeFrame } from './codec';
import {
  advance,
  CLOSE,
  deviceMessage,
  PROTOCOL_VERSION,
  SUBPROTOCOL,
  SYNC_PATH,
} from './messages';

/** Frames have no schema, so a sample pins how their parts are laid out. */
const frame = {
  through: 7,
  wholes: [{ document: { id: 'a' }, state: Uint8Array.of(1, 2) }],
  deltas: [{ head: { id: 'b' }, update: Uint8Array.of(3) }],
};

// If this fails, decide whether a device of the last release would misread the change, or be
// misread. If so, raise the version. Either way, pin the new fingerprint.
test('the wire format is the one that the protocol version stands for', () => {
  const fingerprint = createHash('sha256')
    .update(JSON.stringify([z.toJSONSchema(deviceMessage), CLOSE, SUBPROTOCOL, SYNC_PATH]))
    .update(encodeDeviceMessage({ kind: 'hello' }))
    .update(encodeFrame(frame))
    .digest('hex')
    .slice(0, 16);
  expect({ version: PROTOCOL_VERSION, fingerprint }).toEqual({
    version: 1,
    fingerprint: '196cc3727a709cfe',
  });
});

test('advancing a cursor moves each of its parts, and leaves its rounds as they are', () => {
  const job = { round: 'r', scope: 'abc', from: 2, seq: 3, partial: true };
  expect(advance({ epoch: 'e', personal: 4, types: { job } }, 9)).toEqual({
    epoch: 'e',
    personal: 9,
    types: { job: { ...job, seq: 9 } },
  });
});
