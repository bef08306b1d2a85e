import { Mutex } from 'async-mutex';
import type { Core } from '../core';
import { prune } from '../queue/prune';
import type { Worker } from '../queue/worker';
import { fireDue, nextDue } from './fire';

const TICK_MILLISECONDS = 1_000;
const PRUNE_MILLISECONDS = 10 * 60_000;

/** Does all that the passing of time calls for. */
export class Clockwork {
  readonly #core: Core;
  readonly #queue: Worker;
  readonly #ticking = new Mutex();
  readonly #stopping = new AbortController();
  #alarm: NodeJS.Timeout | undefined;
  #pruning: Promise<void> | undefined;
  #prunedAt = -Infinity;

  constructor(core: Core, queue: Worker) {
    this.#core = core;
    this.#queue = queue;
    this.#setAlarm(0);
  }

  /** Does what is due by the server's clock, and resolves once all that follows from it is done. */
  async settle(): Promise<void> {
    await this.#pruning;
    do {
      await this.#tick();
      await this.#queue.idle();
    } while ((await this.#untilDue()) <= 0 && !this.#stopping.signal.aborted);
    await this.#pruning;
  }

  async close(): Promise<void> {
    this.#stopping.abort();
    clearTimeout(this.#alarm);
    await this.#ticking.waitForUnlock();
    await this.#pruning;
  }

  #tick(): Promise<void> {
    const core = this.#core;
    return this.#ticking.runExclusive(async () => {
      if (this.#stopping.signal.aborted) return;
      let delay = TICK_MILLISECONDS;
      try {
        // The `docket` command writes to the same database from a process of its own.
        await core.committer.poll();
        await this.#queue.tick();
        this.#pruneIfDue();
        if ((await this.#untilDue()) <= 0) await core.committer.write((it) => fireDue(core, it));
        delay = Math.min(delay, await this.#untilDue());
      } finally {
        this.#setAlarm(delay);
      }
    });
  }

  async #untilDue(): Promise<number> {
    const { database, committer } = this.#core;
    const due = await nextDue(database.reader, committer.config.app, this.#core.now());
    return due - this.#core.now();
  }

  #setAlarm(delay: number): void {
    clearTimeout(this.#alarm);
    if (this.#stopping.signal.aborted) return;
    this.#alarm = setTimeout(() => this.#tick().catch(this.#core.report), Math.max(delay, 0));
  }

  /** Beside the ticks, so that a long prune makes no schedule late. */
  #pruneIfDue(): void {
    const now = this.#core.now();
    if (!this.#core.cluster.isLeader) return;
    if (this.#pruning || Math.abs(now - this.#prunedAt) < PRUNE_MILLISECONDS) return;
    this.#prunedAt = now;
    this.#pruning = prune(this.#core, this.#stopping.signal)
      .catch(this.#core.report)
      .finally(() => (this.#pruning = undefined));
  }
}
