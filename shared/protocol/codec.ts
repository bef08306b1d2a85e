import * as decoding from 'lib0/decoding';
import * as encoding from 'lib0/encoding';
import type { Document } from '../model/document';
import type { Delta, DeviceMessage, Frame } from './messages';

/** The first number of each WebSocket message. y-websocket uses 0 to 3 itself. */
export const YJS_SYNC = 0;
export const YJS_AWARENESS = 1;
export const DOCKET = 100;

/** On the wire, a frame's JSON is followed by the Yjs bytes of its wholes and then its deltas. */
interface FrameJson extends Omit<Frame, 'wholes' | 'deltas'> {
  readonly wholes?: readonly Document[];
  readonly deltas?: readonly Delta['head'][];
}

function start(json: DeviceMessage | FrameJson): encoding.Encoder {
  const encoder = encoding.createEncoder();
  encoding.writeVarUint(encoder, DOCKET);
  encoding.writeVarString(encoder, JSON.stringify(json));
  return encoder;
}

export function encodeDeviceMessage(message: DeviceMessage): Uint8Array<ArrayBuffer> {
  return encoding.toUint8Array(start(message));
}

export function encodeFrame({ wholes, deltas, ...rest }: Frame): Uint8Array<ArrayBuffer> {
  const encoder = start({
    ...rest,
    wholes: wholes?.map((whole) => whole.document),
    deltas: deltas?.map((delta) => delta.head),
  });
  for (const { state } of wholes ?? []) encoding.writeVarUint8Array(encoder, state);
  for (const { update } of deltas ?? []) encoding.writeVarUint8Array(encoder, update);
  return encoding.toUint8Array(encoder);
}

/** These two read on from just after the first number. */
export function readJson(decoder: decoding.Decoder): unknown {
  return JSON.parse(decoding.readVarString(decoder));
}

export function readFrame(decoder: decoding.Decoder): Frame {
  const { wholes, deltas, ...rest } = readJson(decoder) as FrameJson;
  return {
    ...rest,
    wholes: wholes?.map((document) => ({ document, state: decoding.readVarUint8Array(decoder) })),
    deltas: deltas?.map((head) => ({ head, update: decoding.readVarUint8Array(decoder) })),
  };
}
