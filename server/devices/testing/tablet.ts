import { on, once } from 'node:events';
import * as decoding from 'lib0/decoding';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { DOCKET, encodeDeviceMessage, readFrame, YJS_SYNC } from '#shared/protocol/codec';
import { PROTOCOL_VERSION, SUBPROTOCOL, SYNC_PATH } from '#shared/protocol/messages';

/** A socket that has said hello and been caught up. */
export async function connectTablet({ url, token, ca }, device = 'tablet', now = Date.now()) {
  const socket = new WebSocket(url.replace('http', 'ws') + SYNC_PATH, [SUBPROTOCOL, token], { ca });
  onTestFinished(() => socket.terminate());
  const messages = on(socket, 'message');
  const send = (message) => socket.send(encodeDeviceMessage(message));

  async function frameWith(key) {
    for (;;) {
      const decoder = decoding.createDecoder((await messages.next()).value[0]);
      const frame = decoding.readVarUint(decoder) === DOCKET && readFrame(decoder);
      if (frame?.[key]) return frame;
    }
  }

  await once(socket, 'open');
  socket.send(Uint8Array.of(YJS_SYNC, 0, 1, 0));
  send({ kind: 'hello', protocol: PROTOCOL_VERSION, device, now });
  return { socket, send, frameWith, first: await frameWith('complete') };
}
