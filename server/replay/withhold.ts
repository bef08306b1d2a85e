import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { tellAdmins } from '../queue/failures';
import { changeRun, startOf } from '../queue/transitions';
import type { Connection } from '../store/database';
import { addWithheld, hasWithheld, mustWithhold } from '../store/restores';
import { findRun, type RunRecord } from '../store/runs';
import { timestamp } from '../timestamp';

/** Stops a run just before it reaches outside. It is no `Refusal`, so that no rule can handle it. */
export class Withheld extends Error {}

/** What was lost in a restore may already have been sent or called, and only a person can know. */
export async function stopIfWithheld(sql: Connection, run: RunRecord): Promise<void> {
  const { task } = run.queued;
  if (task.kind === 'delivery' && task.message.kind === 'failure') return;
  if (await mustWithhold(sql, run.id, run.root ?? run.id)) throw new Withheld();
}

/** The run ends as an error, so that its lane goes on, and a retry releases it (G10). */
export async function withhold(
  core: Core,
  transaction: Transaction,
  sent: Pick<RunRecord, 'id' | 'seq'>,
): Promise<void> {
  const { sql } = transaction;
  const run = await findRun(sql, sent.id);
  if (run?.finishedAt !== null || run.seq !== sent.seq) return;
  const isFirst = !(await hasWithheld(sql));
  const message = 'This is held after a restore, because it may have been done before.';
  await addWithheld(sql, run.id);
  await changeRun(transaction, run, {
    ...startOf(core, run),
    state: 'error',
    error: { code: 'waiting', message },
    finishedAt: timestamp(core),
  });
  if (!isFirst) return;
  await tellAdmins(core, transaction, {
    title: 'Messages and calls are held after a restore',
    body: 'They may have gone out before. Release or drop them.',
    link: '/admin?tab=backups',
  });
}
