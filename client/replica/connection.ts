import { WebsocketProvider } from 'y-websocket';
import type * as Y from 'yjs';
import { DOCKET, encodeDeviceMessage, readFrame, YJS_SYNC } from '#shared/protocol/codec';
import { CLOSE, SUBPROTOCOL, SYNC_PATH, type DeviceMessage } from '#shared/protocol/messages';
import { editionDoc, editionIn, type Edition } from '#shared/replication/published';
import type { Delivery } from './receive';
import type { Facts } from './reporter';

export interface Endpoint {
  /** Such as `wss://docket.example.com`. */
  readonly origin: string;
  readonly token: string;
  /** For the list of devices that admins see. */
  readonly describe?: () => Promise<Facts>;
  readonly WebSocket?: typeof WebSocket;
}

const REASONS = ['signedOut', 'outdated', 'ahead'] as const;

export interface ConnectionListener {
  opened(): void;
  delivered(frame: Delivery): void;
  /** It goes on trying unless it is signed out: the next server may be of another version. */
  closed(reason?: (typeof REASONS)[number]): void;
}

/** One y-websocket connection, which carries the published app in its Y.Doc, and our messages. */
export class Connection {
  readonly #doc: Y.Doc;
  readonly #provider: WebsocketProvider;
  #editionKey: number | undefined;

  constructor(endpoint: Endpoint, edition: Edition | undefined, listener: ConnectionListener) {
    this.#doc = editionDoc(edition);
    const provider = new WebsocketProvider(endpoint.origin, SYNC_PATH.slice(1), this.#doc, {
      connect: false,
      disableBc: true,
      protocols: [SUBPROTOCOL, endpoint.token],
      WebSocketPolyfill: endpoint.WebSocket,
      // Differs between devices, so that a fleet does not come back all in one instant.
      maxBackoffTime: 2_000 + Math.random() * 3_000,
      shouldReconnect: ({ code }) => code !== CLOSE.signedOut,
    });
    this.#provider = provider;
    provider.awareness.setLocalState(null);
    // y-websocket would call the handshake a success, and retry a lasting fault at full speed.
    const readSync = provider.messageHandlers[YJS_SYNC];
    provider.messageHandlers[YJS_SYNC] = (reply, decoder) =>
      readSync?.(reply, decoder, provider, false, YJS_SYNC);
    provider.messageHandlers[DOCKET] = (_reply, decoder) => {
      try {
        const frame = readFrame(decoder);
        listener.delivered({ ...frame, edition: this.#newEdition(frame.cursor?.edition) });
      } catch (error) {
        // The next frame would move the cursor past what this one held (G7).
        this.restart();
        throw error;
      }
    };
    provider.on('status', ({ status }) => {
      this.#editionKey = undefined;
      // y-websocket sends its first sync step just after this event, and that must go first.
      if (status === 'connected') queueMicrotask(() => listener.opened());
    });
    provider.on('connection-close', (event) =>
      listener.closed(REASONS.find((reason) => CLOSE[reason] === event?.code)),
    );
    provider.connect();
  }

  send(message: DeviceMessage): void {
    if (this.#provider.wsconnected) this.#provider.ws?.send(encodeDeviceMessage(message));
  }

  /** The pause between sockets grows until this is called. */
  succeeded(): void {
    this.#provider.synced = true;
  }

  /** Drops the socket. A new one follows after y-websocket's usual pause. */
  restart(): void {
    this.#provider.ws?.close();
  }

  /** Cuts that pause short, for when the network is known to be back. */
  retryNow(): void {
    if (this.#provider.shouldConnect) this.#provider.connect();
  }

  close(): void {
    this.#provider.destroy();
    this.#doc.destroy();
  }

  #newEdition(key: number | undefined): Edition | undefined {
    if (key === undefined || key === this.#editionKey) return undefined;
    this.#editionKey = key;
    return editionIn(this.#doc, key);
  }
}
