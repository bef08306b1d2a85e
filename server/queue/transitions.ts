import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { advanceLane } from '../store/lanes';
import { isFiled, updateMessage } from '../store/messages';
import { READY, updateRun, type RunRecord } from '../store/runs';
import { timestamp } from '../timestamp';
import { watchFailures } from './failures';

/** Every change of a run's state goes through here, so that its lane moves on with it. */
export async function changeRun(
  transaction: Transaction,
  run: RunRecord,
  changes: Partial<RunRecord>,
): Promise<void> {
  await updateRun(transaction.sql, run.id, changes);
  if (isFiled(run)) await updateMessage(transaction.sql, { ...run, ...changes });
  if (run.lane) await advanceLane(transaction.sql, run.lane);
  transaction.nextSeq();
  transaction.hasRunChanges = true;
}

/** A run that starts and ends in one transaction is never seen as sent, but counts an attempt. */
export function startOf(core: Core, run: RunRecord): Partial<RunRecord> {
  if (run.state !== 'pending') return {};
  const startedAt = run.startedAt ?? timestamp(core);
  return { ready: READY.no, attempts: run.attempts + 1, startedAt };
}

export async function finishRun(
  core: Core,
  transaction: Transaction,
  run: RunRecord,
  ending: Partial<Pick<RunRecord, 'error' | 'trace' | 'progress'>>,
): Promise<void> {
  const { error = null } = ending;
  await changeRun(transaction, run, {
    ...startOf(core, run),
    ...ending,
    state: error ? 'error' : 'completed',
    error,
    finishedAt: timestamp(core),
    // Only a retry could still need the secrets.
    sealed: error ? run.sealed : null,
  });
  await watchFailures(core, transaction, run, error);
}

export function isBulk({ queued: { task } }: RunRecord): boolean {
  return task.kind === 'action' && task.isBulk === true;
}

/** Back to pending. With `due`, it waits until then. */
export function requeue(
  transaction: Transaction,
  run: RunRecord,
  changes: Partial<RunRecord> = {},
): Promise<void> {
  const free = isBulk(run) ? READY.despiteHold : READY.yes;
  const ready = (run.lane ?? changes.due) ? READY.no : free;
  return changeRun(transaction, run, {
    state: 'pending',
    ready,
    due: null,
    finishedAt: null,
    ...changes,
  });
}
