import { randomUUID } from 'node:crypto';
import { onTestFinished, vi } from 'vitest';
import WebSocket from 'ws';
import { WebsocketProvider } from 'y-websocket';
import * as Y from 'yjs';
import { Draft } from '#shared/draft/draft';
import { DRAFT_PATH, SUBPROTOCOL } from '#shared/protocol/messages';
import { openReplica as open } from '../../../client/replica/open';
import { DraftStore } from '../../../client/studio/draft-store';

// The client's own code, as a page of this server would run it.

const nothing = () => undefined;
const ONLY_TAB = { post: nothing, listen: nothing, awaitLead: (lead) => lead(), close: nothing };

export function visit({ url }) {
  const send = fetch;
  vi.stubGlobal('fetch', (address, options) => send(new URL(address, url), options));
  onTestFinished(() => void vi.unstubAllGlobals());
  return url.replace('http', 'ws');
}

export async function openReplica(options) {
  const replica = await open({ ...options, tabs: ONLY_TAB });
  onTestFinished(() => replica.close());
  return replica;
}

/** Resolves once nothing is left to send or to fetch. */
export async function sync(replica, origin, token) {
  await replica.connect({ origin, token, WebSocket });
  await new Promise((resolve) =>
    replica.subscribe(() => {
      const unsent = replica.outbox.length + replica.owed.size;
      if (replica.connection === 'online' && unsent === 0) resolve();
    }),
  );
}

/** The admin's draft as the device has it. `join` merges it with the server's. */
export async function openStudio(storage) {
  const doc = new Y.Doc();
  const draft = new Draft(doc, { author: 'admin', newId: () => randomUUID().slice(-12) });
  const store = new DraftStore('admin', storage);
  const { identity } = await store.keep(doc, (writing) => writing.catch(console.error));

  async function join(origin, token) {
    const provider = new WebsocketProvider(origin, DRAFT_PATH.slice(1), doc, {
      disableBc: true,
      WebSocketPolyfill: WebSocket,
      protocols: [SUBPROTOCOL, token],
      params: identity ? { identity } : {},
    });
    onTestFinished(() => provider.destroy());
    await new Promise((resolve) => provider.once('sync', resolve));
    return provider;
  }
  return { draft, store, join };
}
