import { setImmediate as nextTurn } from 'node:timers/promises';
import { CLOSE } from '#shared/protocol/messages';
import { DISK_FULL, isDiskFull } from '../disk-full';

/** The little that sync needs of a WebSocket. */
export interface Socket {
  readonly bufferedAmount: number;
  send(data: Uint8Array, sent?: (error?: Error) => void): void;
  close(code: number, reason: string): void;
  /** Told of the memory that is kept on its behalf, and with a negative number when that is freed. */
  keep?(bytes: number): void;
  pause(): void;
  resume(): void;
  on(event: 'message', listener: (data: Uint8Array) => void): unknown;
  on(event: 'close', listener: () => void): unknown;
}

const INTERNAL_ERROR = 1011;

/** With more than this read and not yet dealt with, a socket is not read any further (G12). */
const MAX_UNHANDLED_BYTES = 1_000_000;

/** What even an empty message takes while it waits. */
const MESSAGE_BYTES = 500;

/** A socket with the sign-in that opened it. */
export class Link {
  isOpen = true;
  #unhandledBytes = 0;

  constructor(
    readonly socket: Socket,
    readonly username: string,
    readonly isSignedIn: () => Promise<boolean>,
    readonly report: (error: unknown) => void,
  ) {
    socket.on('close', () => (this.isOpen = false));
  }

  /** Resolves once the bytes have left and others have had a turn, so a pull cannot outrun either. */
  async send(data: Uint8Array): Promise<void> {
    if (!this.isOpen) return;
    await new Promise((resolve) => this.socket.send(data, resolve));
    await nextTurn();
  }

  /** For what nothing waits on. */
  post(data: Uint8Array): void {
    if (this.isOpen) this.socket.send(data);
  }

  /** For a message that has to wait. Call the result once it has been dealt with. */
  hold({ length }: Uint8Array): () => void {
    const add = (bytes: number): void => {
      this.#unhandledBytes += bytes;
      this.socket.keep?.(bytes);
      if (this.isOpen && this.#unhandledBytes > MAX_UNHANDLED_BYTES) this.socket.pause();
      else this.socket.resume();
    };
    add(length + MESSAGE_BYTES);
    return () => add(-length - MESSAGE_BYTES);
  }

  /** For a message whose content is needed as long as the link lasts. */
  keep({ length }: Uint8Array): void {
    this.socket.keep?.(length);
    this.socket.on('close', () => this.socket.keep?.(-length));
  }

  /** Closes the link if its token has expired or been revoked. */
  async isAuthorized(): Promise<boolean> {
    if (this.isOpen && !(await this.isSignedIn())) this.close(CLOSE.signedOut, 'Sign in again.');
    return this.isOpen;
  }

  close(code: number, reason: string): void {
    if (this.isOpen) this.socket.close(code, reason);
    // The peer's own close has to be read.
    this.socket.resume();
    this.isOpen = false;
  }

  /** The device keeps its outbox and comes back, so a fault here loses nothing. */
  fail(error: unknown): void {
    if (this.isOpen) this.report(error);
    this.close(INTERNAL_ERROR, isDiskFull(error) ? DISK_FULL : 'The server met an error.');
  }
}
