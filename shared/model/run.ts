import type { TraceRecord } from '../engine/trace';
import type { Problem } from './problem';
import type { Task } from './task';

/** `sent` is under way. */
export type RunState = 'pending' | 'sent' | 'completed' | 'error' | 'cancelled';

/** How far an action has come through its documents. */
export interface Progress {
  readonly done: number;
  readonly refused: number;
  /** Documents that no longer qualified when their turn came. */
  readonly skipped: number;
  /** As counted at the start, for a bulk action. */
  readonly total?: number;
  /** The id of the last document that has had its turn, until all have. */
  readonly after?: string;
}

/** A queued run, as admins see it. */
export interface RunSummary {
  readonly id: string;
  readonly kind: Exclude<Task['kind'], 'event'>;
  /** Of its process, its delivery channel, or with its type as in `order.approveAll`. */
  readonly name: string;
  readonly label: string;
  readonly type: string | null;
  readonly document: string | null;
  readonly priority: number;
  readonly state: RunState;
  readonly attempts: number;
  readonly createdAt: string;
  /** Set on a pending run that has been put off. `error` then says why. */
  readonly due: string | null;
  readonly startedAt: string | null;
  readonly finishedAt: string | null;
  readonly progress: Progress | null;
  readonly error: Problem | null;
}

export interface RunRefusal {
  readonly document: string;
  readonly problem: Problem;
  readonly trace: TraceRecord | null;
}
