import type { Verdict } from '#shared/model/command';
import { COMMAND_WINDOW, PROTOCOL_VERSION } from '#shared/protocol/messages';
import { Connection, type Endpoint } from './connection';
import type { Device } from './device';
import { OutOfStep, receive, type Delivery } from './receive';
import { trimFor } from './trim';

export type ConnectionState =
  | 'offline'
  /** Connected, and still catching up. */
  | 'syncing'
  | 'online'
  /** The server no longer takes the token. Work goes on, and waits for a new one. */
  | 'signedOut'
  /** The server needs a newer build of the app. */
  | 'outdated'
  /** What the server sends cannot be stored, most likely for lack of space. */
  | 'failing';

export interface SyncListener {
  state(state: ConnectionState): void;
  verdicts(verdicts: readonly Verdict[]): void;
}

/** Keeps one transaction short, so that a first sync shows lists early and a tap never waits. */
const FRAMES_AT_ONCE = 10;

/** What belongs to one socket. Once that has closed, its unstored frames no longer count. */
interface Attempt {
  readonly frames: Delivery[];
  /** The position of the last command sent, and of none before the hello has gone. */
  sent?: number;
  isStoring: boolean;
  isLevel: boolean;
}

/** Runs in one tab only: sends the outbox, and stores what comes back. */
export class Syncer {
  readonly #connection: Connection;
  readonly #stopWatching: () => void;
  #attempt: Attempt | undefined;

  constructor(
    readonly device: Device,
    endpoint: Endpoint,
    readonly listener: SyncListener,
  ) {
    this.#stopWatching = device.subscribe(() => this.#sendOutbox());
    this.#connection = new Connection(endpoint, device.mirror.edition, {
      opened: () => this.#greet(),
      delivered: (frame) => this.#take(frame),
      closed: (reason) => {
        this.#attempt = undefined;
        listener.state(reason ?? 'offline');
      },
    });
  }

  retryNow(): void {
    this.#connection.retryNow();
  }

  close(): void {
    this.#stopWatching();
    this.#connection.close();
    this.#attempt = undefined;
  }

  #greet(): void {
    const attempt: Attempt = { frames: [], isStoring: false, isLevel: false };
    this.#attempt = attempt;
    // Frames of the last socket may still be on their way to disk, and move the cursor.
    this.#guard(attempt, async () => {
      await this.device.refresh();
      if (attempt !== this.#attempt) return;
      const { device, cursor, partial } = this.device.mirror.progress;
      const hello = { protocol: PROTOCOL_VERSION, device, now: this.device.now(), cursor };
      this.#connection.send({ kind: 'hello', ...hello, partial: [...partial] });
      attempt.sent = 0;
      this.#sendOutbox();
    });
  }

  #sendOutbox(): void {
    const attempt = this.#attempt;
    if (attempt?.sent === undefined) return;
    for (const { position, command } of this.device.mirror.outbox.slice(0, COMMAND_WINDOW)) {
      if (position <= attempt.sent) continue;
      this.#connection.send({ kind: 'command', command });
      attempt.sent = position;
    }
  }

  #take(frame: Delivery): void {
    const attempt = this.#attempt;
    const isHeartbeat = !frame.cursor && frame.through === undefined;
    if (!attempt || isHeartbeat) return;
    attempt.frames.push(frame);
    if (attempt.isStoring) return;
    attempt.isStoring = true;
    this.#guard(attempt, async () => {
      while (attempt.frames.length > 0 && attempt === this.#attempt) await this.#store(attempt);
      attempt.isStoring = false;
    });
  }

  async #store(attempt: Attempt): Promise<void> {
    const { device } = this;
    const frames = nextBatch(attempt.frames);
    await device.change(() => receive(device.mirror, frames));
    const verdicts = frames.flatMap((frame) => frame.verdicts ?? []);
    if (verdicts.length > 0) this.listener.verdicts(verdicts);

    const lastPull = frames.findLast((frame) => frame.cursor);
    if (lastPull) attempt.isLevel = lastPull.complete === true;
    const trim = attempt.isLevel ? trimFor(device.mirror) : undefined;
    if (trim) await device.change(() => receive(device.mirror, [trim], trim.progress));
    if (trim?.progress) throw new OutOfStep();
    if (attempt === this.#attempt) this.listener.state(attempt.isLevel ? 'online' : 'syncing');
  }

  /** Whatever went wrong, the cursor on disk is still true, so a new socket can go on from it. */
  #guard(attempt: Attempt, work: () => Promise<void>): void {
    work().catch((error) => {
      if (attempt !== this.#attempt) return;
      this.#attempt = undefined;
      this.#connection.restart();
      if (error instanceof OutOfStep) return;
      this.device.report(error);
      this.listener.state('failing');
    });
  }
}

/** A frame with a new edition or user goes alone, since those after it are read under them. */
function nextBatch(frames: Delivery[]): Delivery[] {
  const next = frames.findIndex((frame) => frame.edition ?? frame.user);
  const count = next === -1 ? FRAMES_AT_ONCE : Math.max(1, Math.min(next, FRAMES_AT_ONCE));
  return frames.splice(0, count);
}
