import { sourceNamed } from '#shared/model/app';
import type { Values } from '#shared/model/document';
import { Refusal, type Problem } from '#shared/model/problem';
import type { CrawlProgress } from '#shared/model/run';
import type { Transaction } from '../commit/transaction';
import { joined } from '../queue/run-action';
import { finishRun } from '../queue/transitions';
import { countTargets } from '../store/source-targets';
import { changeSource, findSource } from '../store/sources';
import { census, deleteMissing, deleteReleased, judgeListing } from './deletions';
import { Jobs, type Crawl, type PlannedJob } from './jobs';
import { listItems, retryItems } from './list-items';
import { indexKeys } from './recipe';
import { changed, Interrupted, Stepper, type Standing, type Step } from './steps';

/** Takes a crawl from wherever it stands to its end, unless it is stopped or the server closes. */
export async function carryOut(crawl: Crawl, isClosing: () => boolean): Promise<void> {
  const stepper = new Stepper(crawl, isClosing);
  try {
    if (stepper.progress.phase === 'starting') await start(stepper);
    if (stepper.progress.phase !== 'ended') await end(stepper, await work(stepper));
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
  }
}

async function start(stepper: Stepper): Promise<void> {
  const { crawl } = stepper;
  const { source, mode } = crawl.task;
  if (stepper.progress.firstListing === 0) {
    await stepper.write(async (transaction, before) => {
      const { sql, config } = transaction;
      await indexKeys(sql, config.app, sourceNamed(config.app, source));
      const { items: known } = await findSource(sql, source);
      return changed(before, { known, firstListing: await nextListing(transaction, source) });
    });
  }
  const step = occasionStep(
    crawl,
    'start',
    (jobs) => jobs.occasion({ event: 'onCrawlStart', facts: { mode } }),
    async (transaction, standing, { problem }) => {
      if (problem) return finish(crawl, transaction, standing, problem);
      return changed(standing, { phase: mode === 'deletions' ? 'deleting' : 'listing' });
    },
  );
  await stepper.take([step]);
}

/** Resolves with why the connector failed, if it did. Nothing is then deleted. */
async function work(stepper: Stepper): Promise<Problem | undefined> {
  const { source, mode, parameters, approved } = stepper.crawl.task;
  if (stepper.progress.phase === 'listing') {
    await stepper.write(async (transaction, before) =>
      changed(before, { listing: await nextListing(transaction, source) }),
    );
    if (mode === 'failures') return void (await retryItems(stepper));
    try {
      const { lacksKeys } = await listItems(stepper);
      // Parameters may narrow a listing, which then says nothing of what it leaves out.
      if (Object.keys(parameters).length === 0) await judgeListing(stepper, lacksKeys);
    } catch (error) {
      if (error instanceof Refusal) return error.problem;
      throw error;
    }
  }
  const { phase, listing } = stepper.progress;
  if (phase !== 'deleting') return undefined;
  await deleteMissing(stepper, approved ?? listing);
  await deleteReleased(stepper);
  return undefined;
}

async function end(stepper: Stepper, failure: Problem | undefined): Promise<void> {
  const { crawl } = stepper;
  const { source, mode } = crawl.task;
  const { held } = await findSource(crawl.core.database.reader, source);
  const { total: items, missing, released } = await census(crawl, held?.listing ?? 0);
  const count = missing + released;
  const { added, updated, deleted } = stepper.progress;
  // Counting takes a moment, and a crawl that has changed nothing is to be quick.
  const isRecounted = !held && added + updated + deleted > 0;
  const targets = isRecounted && (await countTargets(crawl.core.database.reader, source));
  const facts = {
    mode,
    state: failure ? 'failed' : 'completed',
    counts: countsOf(stepper.progress),
  };

  if (failure) {
    await stepper.take([occasionStep(crawl, 'failure', (jobs) => jobs.failure(failure))]);
  }
  const step = occasionStep(
    crawl,
    'end',
    (jobs) => jobs.occasion({ event: 'onCrawlEnd', facts }),
    async (transaction, standing, { problem }) => {
      const { sql } = transaction;
      const waiting = (await findSource(sql, source)).held;
      const isSettled = mode === 'deletions' && !waiting;
      await changeSource(sql, source, {
        items,
        // Even a listing that broke off may have found some of the missing items again.
        held: waiting && count > 0 ? { ...waiting, count } : null,
        ...(targets !== false && { targets }),
        ...(isSettled && { baseline: items }),
      });
      return finish(crawl, transaction, standing, failure ?? problem);
    },
  );
  await stepper.take([step]);
}

/** A job that is about the crawl as a whole, and what follows from it in the same commit. */
function occasionStep(
  crawl: Crawl,
  subject: string,
  plan: (jobs: Jobs) => Promise<PlannedJob>,
  then?: (transaction: Transaction, standing: Standing, job: PlannedJob) => Promise<Standing>,
): Step {
  return ({ progress, trace }) =>
    async (view) => {
      const job = await plan(
        new Jobs(crawl, view, { firstListing: progress.firstListing, subject }),
      );
      return async (transaction) => {
        await job.write(transaction);
        const standing = { progress, trace: joined(trace, job.trace ?? undefined) };
        return then ? then(transaction, standing, job) : standing;
      };
    };
}

async function finish(
  { core, run }: Crawl,
  transaction: Transaction,
  standing: Standing,
  error: Problem | undefined,
): Promise<Standing> {
  await finishRun(core, transaction, run, { error });
  return changed(standing, { phase: 'ended' });
}

async function nextListing({ sql }: Transaction, source: string): Promise<number> {
  const listing = (await findSource(sql, source)).listing + 1;
  await changeSource(sql, source, { listing });
  return listing;
}

function countsOf({ phase, known, firstListing, listing, ...counts }: CrawlProgress): Values {
  return counts;
}
