import { setImmediate as nextTurn } from 'node:timers/promises';
import { CLOSE } from '#shared/protocol/messages';

/** The little that sync needs of a WebSocket. A `ws` socket is one. */
export interface Socket {
  readonly bufferedAmount: number;
  send(data: Uint8Array, sent: (error?: Error) => void): void;
  close(code: number, reason: string): void;
  on(event: 'message', listener: (data: Uint8Array) => void): unknown;
  on(event: 'close', listener: () => void): unknown;
}

const INTERNAL_ERROR = 1011;

/** A socket with the sign-in that opened it. */
export class Link {
  isOpen = true;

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

  /** Closes the link if its token has expired or been revoked. */
  async isAuthorized(): Promise<boolean> {
    if (this.isOpen && !(await this.isSignedIn())) this.close(CLOSE.signedOut, 'Sign in again.');
    return this.isOpen;
  }

  close(code: number, reason: string): void {
    if (this.isOpen) this.socket.close(code, reason);
    this.isOpen = false;
  }

  /** The device keeps its outbox and comes back, so a fault here loses nothing. */
  fail(error: unknown): void {
    if (this.isOpen) this.report(error);
    this.close(INTERNAL_ERROR, 'The server met an error.');
  }
}
