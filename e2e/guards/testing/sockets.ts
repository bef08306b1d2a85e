import { once } from 'node:events';
import * as encoding from 'lib0/encoding';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { DOCKET, encodeDeviceMessage, YJS_SYNC } from '#shared/protocol/codec';
import { PROTOCOL_VERSION, SUBPROTOCOL, SYNC_PATH } from '#shared/protocol/messages';
import { frameIn } from '../../sync/testing/wire';

/** Yjs's first sync step, from a document that holds nothing. */
export const FIRST_STEP = Uint8Array.of(YJS_SYNC, 0, 1, 0);

export const HELLO = { kind: 'hello', protocol: PROTOCOL_VERSION, device: 'tablet', now: 0 };

/** A bare socket that keeps all that it hears. It rejects if the handshake is refused. */
export async function openSocket({ url, token = 'none' }, path = SYNC_PATH, headers = {}) {
  const socket = new WebSocket(url.replace('http', 'ws') + path, [SUBPROTOCOL, token], { headers });
  onTestFinished(() => socket.terminate());
  const heard = [];
  socket.on('message', (bytes) => heard.push(bytes));
  const closed = new Promise((resolve) => {
    socket.on('close', (code, reason) => resolve({ code, reason: String(reason) }));
  });
  await once(socket, 'open');
  socket.on('error', () => undefined);
  let read = 0;

  const line = {
    ...{ socket, heard, closed },
    send(...messages) {
      for (const it of messages) {
        socket.send(it instanceof Uint8Array ? it : encodeDeviceMessage(it));
      }
      return line;
    },
    /** The next message that passes, or undefined if the socket closes first. */
    async until(passes) {
      for (;;) {
        while (read < heard.length) {
          const bytes = heard[read++];
          if (passes(frameIn(bytes) ?? {}, bytes)) return frameIn(bytes) ?? bytes;
        }
        if (socket.readyState === WebSocket.CLOSED) return undefined;
        await Promise.race([once(socket, 'message'), closed]);
      }
    },
    async verdictOn(id) {
      const find = (frame) => frame?.verdicts?.find(({ command }) => command === id);
      return find(await line.until(find));
    },
  };
  return line;
}

/** A message of ours that holds any text in the place of its JSON. */
export function textMessage(text) {
  return encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, DOCKET);
    encoding.writeVarString(encoder, text);
  });
}
