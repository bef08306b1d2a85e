import type { CrawlTask } from '#shared/model/task';
import { queuedOf } from '../commit/enqueue';
import type { Runner } from '../queue/runner';

/** A crawl holds its listing open from start to end, so it takes its own turns at the lock. */
export const runCrawl: Runner = async (core, _transaction, run) => {
  const { task } = queuedOf<CrawlTask>(core, run);
  return async (isClosing) => {
    await (await import('./crawl')).carryOut({ core, run, task }, isClosing);
    return 'none';
  };
};
