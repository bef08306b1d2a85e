import type { Notice } from '#shared/model/messages';
import { problemFor, type Problem } from '#shared/model/problem';
import { NO_LINEAGE } from '#shared/model/task';
import { enqueue } from '../commit/enqueue';
import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import type { RunRecord } from '../store/runs';
import { endStreak, extendStreak } from '../store/streaks';

const FAILURES_IN_A_ROW = 3;

/** Tells the admins when runs of one name keep failing, once until one has succeeded again. */
export async function watchFailures(
  core: Core,
  transaction: Transaction,
  run: RunRecord,
  error: Problem | null,
): Promise<void> {
  const { task } = run.queued;
  if (task.kind === 'delivery' && task.message.kind === 'failure') return;
  const streak = `${run.kind} ${run.name}`;
  if (!error) return endStreak(transaction.sql, streak);
  if ((await extendStreak(transaction.sql, streak)) !== FAILURES_IN_A_ROW) return;

  await tellAdmins(core, transaction, {
    link: '/admin?tab=queue&state=error',
    title: `${run.label} has failed ${FAILURES_IN_A_ROW} times in a row`,
    body: problemFor({ admin: true }, error).message,
  });
}

export async function tellAdmins(
  core: Core,
  transaction: Transaction,
  notice: Pick<Notice, 'title' | 'body' | 'link'>,
): Promise<void> {
  const message: Notice = { kind: 'failure', to: [], from: null, ...notice };
  await enqueue(core, transaction, {
    task: { kind: 'delivery', channel: 'notification', label: 'Notice of failures', message },
    lineage: NO_LINEAGE,
  });
}
