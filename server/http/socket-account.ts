import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import type { Socket } from '../sync/link';

export const TRY_LATER = 1013;

/**
 * One user's sockets, and the memory that they take together (G12). Past the limit, the one with the
 * most under way is cut off, and its device comes back with its outbox. Pausing would not do: half
 * a message can only grow.
 */
export class SocketAccount {
  /** With the bytes that each has of a message that is not whole yet. */
  readonly #sockets = new Map<WebSocket, { arriving: number }>();
  /** It outlasts a socket, since what was read from one may still wait its turn. */
  #kept = 0;
  /** Never too low. It only grows, until it reaches the limit and the bytes are counted anew. */
  #estimate = 0;

  constructor(readonly maxBytes: number) {}

  get size(): number {
    return this.#sockets.size;
  }

  /** `stream` is the connection under the socket. Use the socket only through the result. */
  add(socket: WebSocket, stream: Duplex): Socket {
    const load = { arriving: 0 };
    this.#sockets.set(socket, load);
    socket.on('close', () => this.#sockets.delete(socket));
    socket.on('message', () => (load.arriving = 0));
    stream.prependListener('data', ({ length }: Buffer) => {
      load.arriving += length;
      this.grow(length);
    });
    return new CountedSocket(socket, this);
  }

  keep(bytes: number): void {
    this.#kept += bytes;
    this.#estimate += Math.max(bytes, 0);
  }

  grow(bytes: number): void {
    this.#estimate += bytes;
    if (this.#estimate <= this.maxBytes) return;

    const weighed = [...this.#sockets].map(([socket, { arriving }]) => ({
      socket,
      weight: arriving + socket.bufferedAmount,
    }));
    this.#estimate = weighed.reduce((sum, { weight }) => sum + weight, this.#kept);
    if (this.#estimate <= this.maxBytes) return;

    const [heaviest] = weighed.sort((a, b) => b.weight - a.weight);
    if (!heaviest?.weight) return;
    const { socket } = heaviest;
    this.#sockets.delete(socket);
    socket.close(TRY_LATER, `A user's connections may hold at most ${this.maxBytes} bytes.`);
    socket.terminate();
  }
}

/** A class, since a literal with a getter has a shape of its own, and each commit visits them all. */
class CountedSocket implements Socket {
  readonly close: Socket['close'];
  readonly pause: Socket['pause'];
  readonly resume: Socket['resume'];
  readonly on: Socket['on'];

  constructor(
    readonly socket: WebSocket,
    readonly account: SocketAccount,
  ) {
    this.close = socket.close.bind(socket);
    this.pause = socket.pause.bind(socket);
    this.resume = socket.resume.bind(socket);
    this.on = socket.on.bind(socket);
  }

  get bufferedAmount(): number {
    return this.socket.bufferedAmount;
  }

  send(data: Uint8Array, sent?: (error?: Error) => void): void {
    this.socket.send(data, sent);
    this.account.grow(data.length);
  }

  keep(bytes: number): void {
    this.account.keep(bytes);
  }
}
