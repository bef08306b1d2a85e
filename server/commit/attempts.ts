import type { Json } from '#shared/model/document';
import type { Printed } from '#shared/reports/print';

/** An outside call that has been made, whatever came of it. */
export interface MadeCall {
  /** A keyed hash. */
  readonly request: string;
  readonly answer: Promise<Json>;
  isUnderWay: boolean;
}

/** What a run keeps from one attempt to the next. */
export class Attempts {
  count = 0;
  /** The same for all of them, or a request that holds `NOW()` would differ each time. */
  now: string | undefined;
  /** By run, then by effect. Only the calls that succeed are also kept on disk. */
  calls: Map<string, Map<string, MadeCall>> | undefined;
  /** By a hash of their layout. */
  reports: Map<string, Printed> | undefined;

  /** `mustStay` is for work that is part of a larger transaction, and so cannot leave the lock. */
  constructor(readonly mustStay = false) {}

  /** A run that keeps going stale is at last let be slow under the lock, so that it cannot starve. */
  get isOverdue(): boolean {
    return this.count >= 3;
  }
}

/** Thrown by a plan under the lock that needs the outside world, or more time. */
export class MustLeaveLock extends Error {}

/** Thrown by a plan that finds, before it is done, that it has to start again. */
export class StartOver extends Error {}
