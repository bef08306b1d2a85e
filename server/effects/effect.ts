import type { Json } from '#shared/model/document';
import type { DeliveryTask } from '#shared/model/task';
import type { Work } from '../commit/plans';
import type { Core } from '../core';
import type { Connection } from '../store/database';
import type { RunRecord } from '../store/runs';

/**
 * Makes a call whose answer a run is waiting for, and throws a `Refusal` if none comes. A retry of
 * the run makes the call again unless it has succeeded. `key` is the same each time.
 */
export type Caller = (
  core: Core,
  request: Json,
  key: string,
) => Promise<{ answer: Json; hasSucceeded: boolean }>;

/**
 * Delivers a queued message. The work that it returns is committed with the end of the run.
 * A `Refusal` fails the run, `Postponed` makes it wait, and any other error is tried again.
 */
export type Channel = (
  core: Core,
  task: DeliveryTask,
  run: RunRecord,
) => Promise<Work<void> | undefined>;

/** Keeps a delivery pending, with this message as the reason, until it is woken. */
export class Postponed extends Error {
  constructor(
    message: string,
    /** For a wait on something other than a setting. */
    readonly isOver?: (sql: Connection) => Promise<boolean>,
  ) {
    super(message);
  }
}
