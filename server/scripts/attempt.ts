import { asFunction, type Script, type ScriptEnding } from '#shared/scripts/protocol';
import { StartOver } from '../commit/attempts';
import type { View } from '../commit/view';
import type { Core } from '../core';
import type { Job } from './sandbox';

/** Each script that waits for one that it has set off holds a thread meanwhile. */
const DEEPEST_NESTING = 8;

class LeaseNeeded extends Error {
  constructor(readonly document: string) {
    super();
  }
}

/**
 * Runs the scripts of one attempt at a run. No deadlock can form round the pool: a script in it
 * waits only for an inner script or for the lock, and neither of those waits for the pool.
 */
export class AttemptScripts {
  #depth = 0;

  constructor(
    readonly core: Core,
    readonly view: View,
    readonly now: string,
  ) {}

  async run(script: Script): Promise<ScriptEnding> {
    const { scripts, committer } = this.core;
    if (this.#depth >= DEEPEST_NESTING) return { kind: 'nesting' };
    const isInner = this.#depth > 0;
    this.#depth += 1;
    try {
      if (isInner || this.view.isLocked) {
        return await scripts.runNow(this.#job(script), script.serve);
      }
      return await scripts.runInTurn(this.#job(script), script.serve);
    } catch (error) {
      if (isInner || !(error instanceof LeaseNeeded)) throw error;
      await committer.leases.acquire(this.view.attempts, error.document);
      throw new StartOver();
    } finally {
      this.#depth -= 1;
    }
  }

  /** A lease's holder may be waiting for the pool, so a run leaves it before waiting for one. */
  leaveIfLeased(document: string): void {
    const isLeased = this.core.committer.leases.blocks(this.view.attempts, [document]);
    if (isLeased && this.#depth > 0) throw new LeaseNeeded(document);
  }

  #job({ code, seed }: Script): Job {
    const bytes = Buffer.from(seed, 'base64url');
    const numbers = [0, 4, 8, 12].map((offset) => bytes.readInt32LE(offset));
    return { source: asFunction(code), now: Date.parse(this.now), seed: numbers };
  }
}
