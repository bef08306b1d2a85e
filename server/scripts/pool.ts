import { Semaphore } from 'async-mutex';
import type { Limits } from '#shared/model/limits';
import type { Script, ScriptEnding } from '#shared/scripts/protocol';
import { Sandbox, type Job } from './sandbox';

/** A sandbox keeps all the memory that it ever used, so one that is not needed is let go. */
const IDLE_MILLISECONDS = 60_000;

/** The threads that run scripts. There are none until the first script. */
export class ScriptPool {
  readonly #turns: Semaphore;
  readonly #idle: { sandbox: Sandbox; timer: NodeJS.Timeout }[] = [];
  #isClosed = false;

  constructor(readonly limits: Limits) {
    this.#turns = new Semaphore(limits.scriptsAtOnce);
  }

  runInTurn(job: Job, serve: Script['serve']): Promise<ScriptEnding> {
    return this.#turns.runExclusive(() => this.runNow(job, serve));
  }

  /** For a script that those whose turn it is may be waiting for. */
  async runNow(job: Job, serve: Script['serve']): Promise<ScriptEnding> {
    const sandbox = this.#takeIdle(-1) ?? new Sandbox(this.limits);
    try {
      return await sandbox.run(job, serve);
    } finally {
      if (sandbox.isReusable && !this.#isClosed) this.#keep(sandbox);
      else await sandbox.close();
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    while (this.#idle.length > 0) await this.#takeIdle(0)?.close();
  }

  #keep(sandbox: Sandbox): void {
    const timer = setTimeout(() => this.#takeIdle(0)?.close(), IDLE_MILLISECONDS);
    this.#idle.push({ sandbox, timer });
  }

  /** They are in the order in which they fell idle. */
  #takeIdle(index: number): Sandbox | undefined {
    const [idle] = this.#idle.splice(index, 1);
    clearTimeout(idle?.timer);
    return idle?.sandbox;
  }
}
