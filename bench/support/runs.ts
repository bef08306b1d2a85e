import type { RunSummary } from '#shared/model/run';
import type { Docket } from './docket';

/** Follows the queue's news until one of the newest runs that the query finds is the one sought. */
export async function untilRun(
  { admin }: Docket,
  query: string,
  isSought: (run: RunSummary) => boolean,
): Promise<RunSummary> {
  for (let after = ''; ;) {
    const { runs, asOf } = await admin.call('GET', `/runs?${query}${after}`);
    const run = (runs as RunSummary[]).find(isSought);
    if (run) return run;
    after = `&after=${asOf}`;
  }
}
