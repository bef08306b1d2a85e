import { Refusal } from '#shared/model/problem';
import type { ActionTask } from '#shared/model/task';
import { queuedOf } from '../commit/enqueue';
import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { clearJournals } from '../store/journal';
import { laneOfProcess, setHold, WHOLE_QUEUE } from '../store/lanes';
import { closeWithheld } from '../store/restores';
import { clearRefusals, refusalsOf } from '../store/run-refusals';
import { findRun, READY, selectRuns, type RunRecord } from '../store/runs';
import { NEVER, timestamp } from '../timestamp';
import { familyOf } from './run-action';
import { changeRun, requeue } from './transitions';

export async function runNamed({ sql }: Pick<Transaction, 'sql'>, id: string): Promise<RunRecord> {
  const run = await findRun(sql, id);
  if (!run) throw noSuchRun();
  return run;
}

export function noSuchRun(): Refusal {
  return new Refusal('not_found', 'There is no such run.');
}

/** Documents that an action has done stay done. What a run under way has not committed is dropped. */
export async function cancelRun(core: Core, transaction: Transaction, id: string): Promise<void> {
  const run = await runNamed(transaction, id);
  if (run.state === 'completed') throw new Refusal('conflict', 'This run has already completed.');
  const finishedAt = timestamp(core);
  await closeWithheld(transaction.sql, id);
  await changeRun(transaction, run, { state: 'cancelled', ready: READY.no, due: null, finishedAt });
}

/** The journal keeps a retry from repeating the outside calls that succeeded, unless `afresh`. */
export async function retryRun(
  core: Core,
  transaction: Transaction,
  id: string,
  afresh = false,
): Promise<void> {
  const run = await runNamed(transaction, id);
  if (run.state !== 'error' && run.state !== 'cancelled' && run.due === null) {
    throw new Refusal(
      'conflict',
      'Only a run that failed, was cancelled or was put off can be retried.',
    );
  }
  await closeWithheld(transaction.sql, id);
  const hasFamily = run.kind === 'action' || run.kind === 'crawl';
  if (afresh) await clearJournals(transaction.sql, hasFamily ? familyOf(id) : id);
  const failed =
    run.kind === 'action' && run.progress?.after === undefined && run.progress?.refused;
  const narrowed = failed ? await narrowToFailures(core, transaction, run) : {};
  await requeue(transaction, run, {
    seq: transaction.nextSeq(),
    error: null,
    attempts: 0,
    ...narrowed,
  });
}

/** An action that got through all its documents tries again only on those that it failed on. */
async function narrowToFailures(
  core: Core,
  { sql }: Transaction,
  run: RunRecord,
): Promise<Partial<RunRecord>> {
  const refusals = await refusalsOf(sql, run.id, 0, run.progress?.refused ?? 0);
  await clearRefusals(sql, run.id);
  const narrowed = { ids: refusals.map(({ document }) => document), isRetry: true };
  const whole = queuedOf<ActionTask>(core, run);
  return {
    queued: { ...run.queued, task: { ...(run.queued.task as ActionTask), ...narrowed } },
    sealed: run.sealed && core.vault.seal({ ...whole, task: { ...whole.task, ...narrowed } }),
    progress: null,
    trace: null,
  };
}

/** Holds one process, or with none the whole queue. Runs that are under way go on. */
export async function holdQueue(
  transaction: Transaction,
  hold: boolean,
  process?: string,
): Promise<void> {
  await setHold(
    transaction.sql,
    process === undefined ? WHOLE_QUEUE : laneOfProcess(process),
    hold,
  );
  transaction.nextSeq();
  transaction.hasRunChanges = true;
}

/** For when what a channel's postponed deliveries were waiting for may have come. */
export async function wakeDeliveries(
  transaction: Transaction,
  channel: string,
  /** Wakes only those that name this file. */
  hash = '',
): Promise<void> {
  const clauses =
    "WHERE due = ? AND kind = 'delivery' AND name = ? AND CAST(queued AS TEXT) LIKE ?";
  for (const run of await selectRuns(transaction.sql, clauses, NEVER, channel, `%${hash}%`)) {
    await requeue(transaction, run);
  }
}
