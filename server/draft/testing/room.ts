import { onTestFinished } from 'vitest';
import WebSocket from 'ws';
import { WebsocketProvider } from 'y-websocket';
import * as Y from 'yjs';
import { Draft } from '#shared/draft/draft';
import { SUBPROTOCOL } from '#shared/protocol/messages';

/** An admin in the studio, once synced or turned away. */
export async function joinRoom({ url, token }, params = {}, doc = new Y.Doc()) {
  const draft = new Draft(doc, { author: 'admin', newId: () => crypto.randomUUID() });
  const options = {
    WebSocketPolyfill: WebSocket,
    disableBc: true,
    params,
    protocols: [SUBPROTOCOL, token],
  };
  const provider = new WebsocketProvider(url.replace('http', 'ws'), 'draft', doc, options);
  onTestFinished(() => {
    provider.destroy();
    doc.destroy();
  });
  const next = (emitter, event) => new Promise((resolve) => emitter.once(event, resolve));
  const closed = next(provider, 'closed');
  await Promise.race([next(provider, 'sync'), closed]);
  const until = async (holds) => {
    while (!holds(draft.file)) await next(doc, 'update');
  };
  return { draft, provider, closed, until };
}
