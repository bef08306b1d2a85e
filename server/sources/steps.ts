import type { TraceRecord } from '#shared/engine/trace';
import type { CrawlProgress, Progress } from '#shared/model/run';
import { tryLocked, type Plan, type Work } from '../commit/plans';
import type { Transaction } from '../commit/transaction';
import { stillSent } from '../queue/runner';
import { changeRun } from '../queue/transitions';
import type { Crawl } from './jobs';

/** What a crawl's run says of it. */
export interface Standing {
  readonly progress: CrawlProgress;
  readonly trace: TraceRecord | null;
}

/** One thing that a crawl does, whole or not at all. It may be planned more than once. */
export type Step = (before: Standing) => Plan<Standing>;

/** The crawl has been stopped, or the server is closing. What it has committed stays. */
export class Interrupted extends Error {}

/** How long a crawl holds the lock at a time. Requests get their turn in between. */
const TURN_MILLISECONDS = 10;

const NOTHING = { added: 0, updated: 0, unchanged: 0, excluded: 0, deleted: 0, failed: 0, held: 0 };

export type Count = keyof typeof NOTHING;

export function counted(standing: Standing, count: Count, more = 1): Standing {
  return changed(standing, { [count]: standing.progress[count] + more });
}

export function changed({ progress, trace }: Standing, changes: Partial<CrawlProgress>): Standing {
  return { progress: { ...progress, ...changes }, trace };
}

/** Takes a crawl's steps. Its progress commits with them, so none is lost or done twice (G10). */
export class Stepper {
  standing: Standing;

  constructor(
    readonly crawl: Crawl,
    readonly isClosing: () => boolean,
  ) {
    const { progress, trace } = crawl.run;
    const start = { phase: 'starting', known: 0, firstListing: 0, listing: 0 } as const;
    this.standing =
      progress?.crawl && progress.crawl.phase !== 'ended'
        ? { progress: progress.crawl, trace }
        : { progress: { ...NOTHING, ...start }, trace: null };
  }

  get progress(): CrawlProgress {
    return this.standing.progress;
  }

  /** For a step that runs no rules. */
  write(work: (transaction: Transaction, before: Standing) => Promise<Standing>): Promise<void> {
    return this.take([(before) => async () => (transaction) => work(transaction, before)]);
  }

  /** As many to a transaction as fit. One that needs the outside world goes alone. */
  async take(steps: readonly Step[]): Promise<void> {
    const { committer } = this.crawl.core;
    for (let next = 0; next < steps.length;) {
      if (this.isClosing()) throw new Interrupted();
      const turn = await committer.write(this.#turn(steps.slice(next)));
      if (!turn) throw new Interrupted();
      this.standing = turn.standing;
      next += turn.taken;
      if (!turn.slow) continue;
      const standing = await committer.run(this.#alone(turn.slow));
      if (!standing) throw new Interrupted();
      this.standing = standing;
      next += 1;
    }
  }

  #turn(steps: Step[]): Work<{ standing: Standing; taken: number; slow?: Step } | undefined> {
    return async (transaction) => {
      if (!(await stillSent(transaction.sql, this.crawl.run))) return undefined;
      const deadline = performance.now() + TURN_MILLISECONDS;
      let [standing, taken] = [this.standing, 0];
      let slow: Step | undefined;
      for (const step of steps) {
        const done = await tryLocked(transaction, step(standing));
        if (!done) slow = step;
        else [standing, taken] = [done.value, taken + 1];
        if (slow || performance.now() > deadline) break;
      }
      if (taken > 0) await this.#record(transaction, standing);
      return { standing, taken, slow };
    };
  }

  #alone(step: Step): Plan<Standing | undefined> {
    return async (view) => {
      const isSent = await view.read((sql) => stillSent(sql, this.crawl.run), Boolean);
      if (!isSent) return async () => undefined;
      const write = await step(this.standing)(view);
      return async (transaction) => {
        const standing = await write(transaction);
        await this.#record(transaction, standing);
        return standing;
      };
    };
  }

  #record(transaction: Transaction, { progress, trace }: Standing): Promise<void> {
    const changes = {
      progress: progressOf(progress),
      ...(trace !== this.standing.trace && { trace }),
    };
    return changeRun(transaction, this.crawl.run, changes);
  }
}

/** In the terms of any other run, for the queue's screens. */
function progressOf(crawl: CrawlProgress): Progress {
  const { added, updated, deleted, unchanged, excluded, failed } = crawl;
  return { done: added + updated + deleted, refused: failed, skipped: unchanged + excluded, crawl };
}
