import type { Verdict } from '#shared/model/command';
import { COMMAND_WINDOW, PROTOCOL_VERSION } from '#shared/protocol/messages';
import { Connection, type Endpoint } from './connection';
import type { Progress } from './database';
import type { Device } from './device';
import type { Courier } from './files/courier';
import { unheld } from './files/owed';
import { OutOfStep, receive, type Delivery } from './receive';
import { Reporter } from './reporter';
import { trimFor } from './trim';

export type ConnectionState =
  /** The first try has not yet ended. */
  | 'connecting'
  | 'offline'
  /** Connected, and still catching up. */
  | 'syncing'
  | 'online'
  /** The server no longer takes the token. Work goes on, and waits for a new one. */
  | 'signedOut'
  /** The server needs a newer build of the app. */
  | 'outdated'
  /** The server is older than this build. */
  | 'ahead'
  /** What the server sends cannot be stored, most likely for lack of space. */
  | 'failing';

export interface SyncListener {
  state(state: ConnectionState): void;
  verdicts(verdicts: readonly Verdict[]): void;
}

/** Keeps one transaction short, so that a first sync shows lists early and a tap never waits. */
const FRAMES_AT_ONCE = 10;

/** For this long after a transaction, frames that have more behind them gather for the next. */
const GATHERING_MILLISECONDS = 150;

/** What belongs to one socket. Once that has closed, its unstored frames no longer count. */
interface Attempt {
  readonly frames: Delivery[];
  /** The positions of the commands sent. Left out until the hello has gone. */
  sent?: Set<number>;
  reporter?: Reporter;
  /** While there is something to give back: from where the batch under way starts. */
  givingFrom?: number;
  /** What the server takes the device to hold. */
  progress: Progress;
  isStoring: boolean;
  storedAt?: number;
  isLevel: boolean;
}

/** Runs in one tab only: sends the outbox, and stores what comes back. */
export class Syncer {
  readonly #connection: Connection;
  readonly #stopWatching: () => void;
  #attempt: Attempt | undefined;
  #courier: Promise<Courier> | undefined;
  #isFailing = false;

  constructor(
    readonly device: Device,
    readonly endpoint: Endpoint,
    readonly listener: SyncListener,
  ) {
    this.#stopWatching = device.subscribe(() => this.#sendNews());
    this.#connection = new Connection(endpoint, device.mirror.edition, {
      opened: () => {
        this.#startCourier(endpoint.token);
        this.#greet();
      },
      delivered: (frame) => this.#take(frame),
      closed: (reason) => {
        this.#stopCourier();
        this.#attempt = undefined;
        listener.state(reason ?? (this.#isFailing ? 'failing' : 'offline'));
      },
    });
  }

  retryNow(): void {
    this.#connection.retryNow();
  }

  close(): void {
    this.#stopWatching();
    this.#stopCourier();
    this.#connection.close();
    this.#attempt = undefined;
  }

  /** Loaded apart, so that the first sync does not wait for it. */
  #startCourier(token: string): void {
    const { device } = this;
    this.#courier ??= import('./files/courier').then(({ Courier }) => new Courier(device, token));
    this.#courier.catch(device.report);
  }

  #stopCourier(): void {
    this.#courier?.then(
      (courier) => courier.close(),
      () => undefined,
    );
    this.#courier = undefined;
  }

  #greet(): void {
    const { device } = this;
    const { progress } = device.mirror;
    const attempt: Attempt = { frames: [], progress, isStoring: false, isLevel: false };
    this.#attempt = attempt;
    // Frames of the last socket may still be on their way to disk, and move the cursor.
    this.#guard(attempt, async () => {
      // A full device drops its socket at the first frame, so its report must go with the hello.
      const facts = this.#isFailing ? await this.endpoint.describe?.() : undefined;
      await device.refresh();
      if (attempt !== this.#attempt) return;
      attempt.progress = device.mirror.progress;
      const { device: id, cursor } = attempt.progress;
      const hello = { protocol: PROTOCOL_VERSION, device: id, now: device.now(), cursor };
      this.#connection.send({ kind: 'hello', ...hello });
      attempt.sent = new Set();
      attempt.reporter = this.#reporterFor(attempt);
      if (facts) attempt.reporter?.tell(facts);
      this.#sendNews();
    });
  }

  #reporterFor(attempt: Attempt): Reporter | undefined {
    const { describe } = this.endpoint;
    if (!describe) return undefined;
    return new Reporter(this.device, describe, (report) => {
      if (attempt === this.#attempt) this.#connection.send({ kind: 'report', report });
    });
  }

  #sendNews(): void {
    const attempt = this.#attempt;
    if (!attempt?.sent) return;
    // The browser has wiped its storage. That makes this a new device, which must say hello.
    if (attempt.progress.device !== this.device.mirror.progress.device) {
      return this.#guard(attempt, () => Promise.reject(new OutOfStep()));
    }
    const { givenBack } = this.device.mirror.progress;
    // What is still unsent was built on what the server has lost, so that goes first.
    if (givenBack === undefined) this.#sendOutbox(attempt.sent);
    else if (givenBack !== attempt.givingFrom) this.#giveBack(attempt, givenBack);
    attempt.reporter?.look();
  }

  #giveBack(attempt: Attempt, from: number): void {
    attempt.givingFrom = from;
    this.#guard(attempt, async () => {
      const { nextToGiveBack } = await import('./give-back');
      const message = await nextToGiveBack(this.device, from);
      if (attempt === this.#attempt) this.#connection.send(message);
    });
  }

  #sendOutbox(sent: Set<number>): void {
    const { outbox, owed, progress } = this.device.mirror;
    let room = COMMAND_WINDOW - outbox.filter(({ position }) => sent.has(position)).length;
    for (const { position, command, epoch, copy } of unheld(outbox, owed)) {
      if (room <= 0) return;
      if (sent.has(position)) continue;
      const seenAt = epoch === progress.cursor?.epoch ? undefined : copy?.updatedAt;
      this.#connection.send({ kind: 'command', command, seenAt });
      sent.add(position);
      room -= 1;
    }
  }

  #take(frame: Delivery): void {
    const attempt = this.#attempt;
    if (!attempt) return;
    // At each heartbeat, look for work that a tab stored and was killed before it could tell of.
    const isHeartbeat = !frame.cursor && (frame.through ?? frame.takenBack) === undefined;
    if (isHeartbeat) return this.#guard(attempt, () => this.device.refresh());
    attempt.frames.push(frame);
    if (attempt.isStoring || isGathering(attempt)) return;
    attempt.isStoring = true;
    this.#guard(attempt, async () => {
      while (attempt.frames.length > 0 && attempt === this.#attempt && !isGathering(attempt)) {
        await this.#store(attempt);
        attempt.storedAt = performance.now();
      }
      attempt.isStoring = false;
    });
  }

  async #store(attempt: Attempt): Promise<void> {
    const { mirror } = this.device;
    const frames = nextBatch(attempt.frames);
    // A command that was resent is answered again, and its user is told only once.
    const awaited = new Set(mirror.outbox.map(({ command }) => command.id));
    const { cursor } = attempt.progress;
    await this.#receive(attempt, frames);
    const verdicts = frames
      .flatMap((frame) => frame.verdicts ?? [])
      .filter(({ command }) => awaited.delete(command));
    if (verdicts.length > 0) this.listener.verdicts(verdicts);

    // The server takes nothing from a socket that was opened under another epoch.
    if (cursor && cursor.epoch !== attempt.progress.cursor?.epoch) throw new OutOfStep();

    const lastPull = frames.findLast((frame) => frame.cursor);
    if (lastPull) attempt.isLevel = lastPull.complete === true;
    const trim = attempt.isLevel ? trimFor(mirror) : undefined;
    if (trim) await this.#receive(attempt, [trim]);
    if (trim?.cursor) throw new OutOfStep();
    if (attempt !== this.#attempt) return;
    this.#isFailing = false;
    if (attempt.isLevel && mirror.outbox.length === 0) this.#connection.succeeded();
    const isGivingBack = attempt.progress.givenBack !== undefined;
    this.listener.state(attempt.isLevel && !isGivingBack ? 'online' : 'syncing');
  }

  async #receive(attempt: Attempt, frames: readonly Delivery[]): Promise<void> {
    const { device } = this;
    attempt.progress = await device.change(() =>
      receive(device.mirror, frames, attempt.progress, device.now()),
    );
  }

  /** Whatever went wrong, the cursor on disk is still true, so a new socket can go on from it. */
  #guard(attempt: Attempt, work: () => Promise<void>): void {
    work().catch((error) => {
      if (attempt !== this.#attempt) return;
      this.#attempt = undefined;
      this.#connection.restart();
      if (error instanceof OutOfStep) return;
      this.#isFailing = true;
      this.device.report(error);
      this.listener.state('failing');
    });
  }
}

/** It needs no timer: a pull that is not complete is sure to bring another frame. */
function isGathering({ frames, storedAt = -Infinity }: Attempt): boolean {
  const isRecent = performance.now() - storedAt < GATHERING_MILLISECONDS;
  const canWait = (frame: Delivery): boolean =>
    !!frame.cursor && !frame.complete && !frame.verdicts;
  return isRecent && frames.length < FRAMES_AT_ONCE && frames.every(canWait);
}

/** A frame with a new edition or user goes alone, since those after it are read under them. */
function nextBatch(frames: Delivery[]): Delivery[] {
  const next = frames.findIndex((frame) => frame.edition ?? frame.user);
  const count = next === -1 ? FRAMES_AT_ONCE : Math.max(1, Math.min(next, FRAMES_AT_ONCE));
  return frames.splice(0, count);
}
