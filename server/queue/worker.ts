import { Refusal, type Problem } from '#shared/model/problem';
import type { Commit, Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { withhold, Withheld } from '../replay/withhold';
import { runCrawl } from '../sources/run-crawl';
import { StoreUnavailable } from '../store/database';
import { isHeld, WHOLE_QUEUE } from '../store/lanes';
import { findRun, nextReadyRun, selectRuns, type RunRecord } from '../store/runs';
import { timestamp } from '../timestamp';
import { runAction } from './run-action';
import { runDelivery } from './run-delivery';
import { runRules } from './run-rules';
import { stillSent, type Remainder, type Runner } from './runner';
import { takeOver } from './take-over';
import { changeRun, finishRun, requeue, startOf } from './transitions';

const RUNNERS: Record<RunRecord['kind'], Runner> = {
  action: runAction,
  trigger: runRules,
  process: runRules,
  crawl: runCrawl,
  delivery: runDelivery,
};

/** How long the queue holds the lock at a time. Requests get their turn in between. */
const TURN_MILLISECONDS = 8;
const MAX_UNDER_WAY = 64;

/**
 * Works through the queue. Most runs need nothing but the database: those start and end within
 * one transaction, many to a flush. The others are marked as sent and go on by themselves.
 */
export class Worker {
  readonly #core: Core;
  readonly #underWay = new Map<Promise<void>, RunRecord>();
  #starting: Promise<void> | undefined;
  #mayHaveWork = false;
  #isClosed = false;

  /** What was under way when the server last stopped goes back in the queue first (G10). */
  static async start(core: Core): Promise<Worker> {
    await takeOver(core, () => false);
    return new Worker(core);
  }

  private constructor(core: Core) {
    this.#core = core;
    core.committer.on('commit', this.#hear);
    this.#wake();
  }

  /** Makes ready the runs that were left, or put off until now. Call it about once a second. */
  async tick(): Promise<void> {
    const { committer, database } = this.#core;
    await takeOver(this.#core, ({ id }) => [...this.#underWay.values()].some((it) => it.id === id));
    const due = 'WHERE due IS NOT NULL AND due <= ? ORDER BY due LIMIT 1000';
    const now = timestamp(this.#core);
    if ((await selectRuns(database.reader, due, now)).length > 0) {
      await committer.write(async (transaction) => {
        for (const run of await selectRuns(transaction.sql, due, now)) {
          await requeue(transaction, run);
        }
      });
    }
    // Also picks the queue up again after an error, such as a full disk.
    if (await nextReadyRun(database.reader, await isHeld(database.reader, WHOLE_QUEUE))) {
      this.#wake();
    }
  }

  /** Resolves once nothing is under way and nothing can start. */
  async idle(): Promise<void> {
    await this.#core.committer.idle();
    while (this.#starting || this.#underWay.size > 0) {
      await Promise.all([this.#starting, ...this.#underWay.keys()]);
      await this.#core.committer.idle();
    }
  }

  /** Starts nothing more, and waits for the steps that have begun. */
  close(): Promise<void> {
    this.#isClosed = true;
    this.#core.committer.off('commit', this.#hear);
    return this.idle();
  }

  readonly #hear = (commit: Commit): void => {
    if (commit.hasRunChanges) this.#wake();
  };

  #wake(): void {
    this.#mayHaveWork = true;
    if (!this.#isClosed) this.#starting ??= this.#startRuns();
  }

  async #startRuns(): Promise<void> {
    do {
      this.#mayHaveWork = false;
      try {
        const unfinished = await this.#core.committer.write((it) => this.#turn(it));
        for (const [run, remainder] of unfinished) this.#follow(run, remainder);
      } catch (error) {
        if (error instanceof RunFault) await this.#fail(error.run, error.cause);
        else this.#core.report(error);
      }
    } while (this.#mayHaveWork && !this.#isClosed);
    this.#starting = undefined;
  }

  async #turn(transaction: Transaction): Promise<Map<RunRecord, Remainder>> {
    const unfinished = new Map<RunRecord, Remainder>();
    const deadline = performance.now() + TURN_MILLISECONDS;
    const held = await isHeld(transaction.sql, WHOLE_QUEUE);
    while (this.#underWay.size + unfinished.size < MAX_UNDER_WAY) {
      const ready = await nextReadyRun(transaction.sql, held);
      if (!ready) break;
      const run = { ...ready, startedAt: startOf(this.#core, ready).startedAt ?? null };
      const remainder = await this.#advance(transaction, run, deadline);
      if (remainder !== 'none') {
        const sending = { state: 'sent', server: this.#core.cluster.id } as const;
        await changeRun(transaction, run, { ...startOf(this.#core, run), ...sending });
        unfinished.set(run, remainder);
      }
      // The commit will say that runs have changed, and so call for another turn.
      if (performance.now() > deadline) break;
    }
    return unfinished;
  }

  /** A runner throws a `Refusal` only before it has written anything of the step that it is on. */
  async #advance(transaction: Transaction, run: RunRecord, deadline: number): Promise<Remainder> {
    try {
      return await RUNNERS[run.kind](this.#core, transaction, run, deadline);
    } catch (error) {
      if (!(error instanceof Refusal)) throw new RunFault(run, error);
      await finishRun(this.#core, transaction, run, { error: error.problem });
      return 'none';
    }
  }

  #follow(run: RunRecord, first: Remainder): void {
    const following = this.#continue(run, first)
      .catch((error) => this.#fail(run, error))
      .finally(() => {
        this.#underWay.delete(following);
        this.#wake();
      });
    this.#underWay.set(following, run);
  }

  async #continue(sent: RunRecord, first: Remainder): Promise<void> {
    for (let remainder = first; remainder !== 'none' && !this.#isClosed;) {
      if (remainder !== 'more' && (await remainder(() => this.#isClosed)) === 'none') return;
      remainder = await this.#core.committer.write(async (transaction) => {
        const run = await stillSent(transaction.sql, sent);
        const deadline = performance.now() + TURN_MILLISECONDS;
        return run ? this.#advance(transaction, run, deadline) : 'none';
      });
    }
  }

  /** A fault of Docket's own must not leave a run stuck, nor block those behind it (G10). */
  async #fail({ id, seq }: RunRecord, cause: unknown): Promise<void> {
    const core = this.#core;
    if (cause instanceof Withheld) {
      return core.committer.write((it) => withhold(core, it, { id, seq })).catch(core.report);
    }
    if (!(cause instanceof Refusal)) core.report(cause);
    // An outage is not the run's doing. It goes back in the queue once the database is back.
    if (cause instanceof StoreUnavailable) return;
    const detail = cause instanceof Error ? cause.message : String(cause);
    const fault: Problem = { code: 'failed', message: 'The server met an error.', detail };
    const error = cause instanceof Refusal ? cause.problem : fault;
    const finishing = core.committer.write(async (transaction) => {
      const run = await findRun(transaction.sql, id);
      if (run?.finishedAt === null && run.seq === seq) {
        await finishRun(core, transaction, run, { error });
      }
    });
    await finishing.catch(core.report);
  }
}

/** Says which run a turn failed on. The turn itself is rolled back. */
class RunFault extends Error {
  constructor(
    readonly run: RunRecord,
    cause: unknown,
  ) {
    super(cause instanceof Error ? cause.message : String(cause), { cause });
  }
}
