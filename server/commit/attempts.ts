import type { Refusal } from '#shared/model/problem';

/** What a run keeps from one attempt to the next. */
export class Attempts {
  count = 0;
  /** The same for all of them, or a request that holds `NOW()` would differ each time. */
  now: string | undefined;
  /** The outside calls that failed, by key. Only those that succeed go in the journal. */
  failedCalls: Map<string, Refusal> | undefined;

  /** A run that keeps going stale is at last let be slow under the lock, so that it cannot starve. */
  get isOverdue(): boolean {
    return this.count >= 3;
  }
}

/** Thrown by a plan under the lock that needs the outside world, or more time. */
export class MustLeaveLock extends Error {}

/** Thrown by a plan that finds, before it is done, that it has to start again. */
export class StartOver extends Error {}
