import { DAY } from '#shared/expressions/dates';
import type { Core } from '../core';
import { pruneFiles } from '../files/prune';
import { pruneAudit } from '../store/audit';
import type { Connection } from '../store/database';
import { pruneMessages } from '../store/messages';
import { pruneNotices } from '../store/notices';
import { oldestOpenRun, pruneBudgets, pruneJournal, pruneRuns } from '../store/pruning';

/** Removes what is past keeping, a batch at a time so that requests get their turn in between. */
export async function prune(core: Core, signal: AbortSignal): Promise<void> {
  const daysAgo = (days: number): string =>
    new Date(Math.max(0, core.now() - days * DAY)).toISOString();
  const completed = daysAgo(core.limits.completedRunDays);
  const failed = daysAgo(core.limits.failedRunDays);

  async function exhaust(batch: (sql: Connection) => Promise<boolean>): Promise<void> {
    for (let hasMore = true; hasMore && !signal.aborted;) {
      hasMore = await core.committer.write(({ sql }) => batch(sql));
    }
  }

  await exhaust((sql) => pruneRuns(sql, 'completed', completed));
  await exhaust((sql) => pruneRuns(sql, 'error', failed));
  await exhaust((sql) => pruneRuns(sql, 'cancelled', failed));
  for (let next: string | undefined = ''; next !== undefined && !signal.aborted;) {
    const after: string = next;
    next = await core.committer.write(({ sql }) => pruneMessages(sql, after));
  }
  await core.committer.write(({ sql }) => pruneNotices(sql));
  await exhaust((sql) => pruneAudit(sql, daysAgo(core.limits.auditDays)));
  await exhaust((sql) => pruneBudgets(sql, completed));
  // However old, a run that can still be retried must not forget the calls that it has made.
  const open = (await oldestOpenRun(core.database.reader)) ?? failed;
  await exhaust((sql) => pruneJournal(sql, open < failed ? open : failed));
  await pruneFiles(core, signal);
}
