import type { FailedItem } from '#shared/model/crawl';
import type { Values } from '#shared/model/document';
import type { ItemAction } from '#shared/model/job';
import type { Problem } from '#shared/model/problem';
import type { Transaction } from '../commit/transaction';
import { joined } from '../queue/run-action';
import {
  FAILURE_IDS,
  listingOfFailure,
  removeFailure,
  renewFailure,
  writeFailure,
} from '../store/source-failures';
import {
  findContent,
  removeItem,
  writeContent,
  writeItem,
  type ItemRecord,
} from '../store/source-items';
import { removeRelease, type Release } from '../store/source-targets';
import { forgetGivenIfDeleted } from '../store/source-values';
import { timestamp } from '../timestamp';
import { Jobs, type Crawl, type PlannedJob } from './jobs';
import { placeOf, type Listed } from './listing';
import { recipeOf } from './recipe';
import { counted, type Count, type Standing, type Step } from './steps';
import { dropTargets, noteTargets } from './targets';

const TRACED_ITEMS = 3;
const TRACED_FAILURES = 1_000;

const COUNTS: Record<ItemAction, Count> = {
  add: 'added',
  update: 'updated',
  delete: 'deleted',
  unchanged: 'unchanged',
};

export interface Arrival extends Omit<ItemRecord, 'result'> {
  readonly item: Values;
  readonly position?: number;
  /** What the source remembered of it. */
  readonly known?: ItemRecord;
  readonly isUnchanged?: boolean;
}

/** An item's writes and what its source remembers of it are one commit. */
export function itemStep(crawl: Crawl, arrival: Arrival): Step {
  const { key, hash, listing, item, position, known, isUnchanged } = arrival;
  const { source, mode } = crawl.task;
  return (before) => async (view) => {
    const { firstListing } = before.progress;
    const jobs = new Jobs(crawl, view, { firstListing, subject: `${hash} ${key}`, position });
    const recipe = recipeOf(view.config.app, jobs.source);
    const content = known && !isUnchanged ? await findContent(view.sql, source, key) : undefined;
    const change = content ? 'update' : 'add';
    const action = isUnchanged ? 'unchanged' : change;
    const isAfresh = mode === 'full' || content?.recipe !== recipe;
    const job = await jobs.item({ key, action, item, before: content?.handled, isAfresh });

    return async (transaction) => {
      const { sql } = transaction;
      const { problem, handled } = job;
      const success = handled || isUnchanged ? 'done' : 'excluded';
      await job.write(transaction);
      await writeItem(sql, source, { key, hash, listing, result: problem ? 'failed' : success });
      const past = { isKnown: !!known, before: content?.handled, sharers: jobs.sharers };
      await noteTargets(sql, { source, key, ...past }, job);
      const id = FAILURE_IDS.ofKey(key);
      if (problem) return fail(crawl, transaction, before, job, { id, key, action, item, problem });

      if (handled) await writeContent(sql, source, { recipe, handled });
      if (known?.result === 'failed') await removeFailure(sql, source, id);
      return counted(traced(before, job), success === 'done' ? COUNTS[action] : 'excluded');
    };
  };
}

export function deletionStep(crawl: Crawl, known: ItemRecord): Step {
  const { key } = known;
  const { source } = crawl.task;
  return (before) => async (view) => {
    const { handled } = (await findContent(view.sql, source, key)) ?? {};
    const { firstListing } = before.progress;
    const jobs = new Jobs(crawl, view, { firstListing, subject: `gone ${key}` });
    const turn = { key, action: 'delete', item: handled?.item ?? {} } as const;
    // One that was never published has nothing to take back.
    const job = handled && (await jobs.item({ ...turn, before: handled }));

    return async (transaction) => {
      const { sql } = transaction;
      const id = FAILURE_IDS.ofKey(key);
      await job?.write(transaction);
      if (job?.problem) {
        await writeItem(sql, source, { ...known, result: 'failed' });
        return fail(crawl, transaction, before, job, { id, ...turn, problem: job.problem });
      }
      await removeItem(sql, source, key);
      await dropTargets(sql, { source, key, before: handled, sharers: jobs.sharers });
      if (known.result === 'failed') await removeFailure(sql, source, id);
      return job ? counted(traced(before, job), 'deleted') : before;
    };
  };
}

/** One that fails is tried again after each listing. */
export function releaseStep(crawl: Crawl, release: Release): Step {
  const { key, document } = release;
  const { source } = crawl.task;
  const id = FAILURE_IDS.ofRelease(document);
  return (before) => async (view) => {
    const jobs = new Jobs(crawl, view, { firstListing: before.progress.firstListing, subject: id });
    const isTakenOver = await jobs.isTargeted(document);
    const job = isTakenOver ? undefined : await jobs.release(release);

    return async (transaction) => {
      await job?.write(transaction);
      if (job?.problem) {
        const failure = { id, key, action: 'delete', item: {}, problem: job.problem } as const;
        return fail(crawl, transaction, before, job, failure);
      }
      await removeRelease(transaction.sql, source, document);
      await forgetGivenIfDeleted(transaction.sql, document);
      await removeFailure(transaction.sql, source, id);
      return before;
    };
  };
}

/** Reports an item that cannot go to the pipelines. A resumed crawl does not report it again. */
export function faultStep(crawl: Crawl, listed: Listed, fault: string): Step {
  const { key, item, position } = listed;
  const { source } = crawl.task;
  const id = FAILURE_IDS.ofPlace(position);
  const problem: Problem = { code: 'invalid', message: `${placeOf(listed)}: ${fault}` };
  return (before) => async (view) => {
    const { firstListing, listing } = before.progress;
    if (((await listingOfFailure(view.sql, source, id)) ?? 0) >= firstListing) {
      return ({ sql }) => renewFailure(sql, source, id, listing).then(() => before);
    }
    const jobs = new Jobs(crawl, view, { firstListing, subject: id, position });
    const job = await jobs.failure(problem, { key, item });
    return async (transaction) => {
      await job.write(transaction);
      const failure = { id, key, action: null, item, problem: job.problem ?? problem };
      return fail(crawl, transaction, before, job, failure);
    };
  };
}

async function fail(
  { core, run, task }: Crawl,
  { sql }: Transaction,
  before: Standing,
  job: PlannedJob,
  failure: Omit<FailedItem, 'trace' | 'crawl' | 'at'>,
): Promise<Standing> {
  const { failed, listing } = before.progress;
  const trace = failed < TRACED_FAILURES ? job.trace : null;
  const at = timestamp(core);
  await writeFailure(sql, task.source, listing, { ...failure, trace, crawl: run.id, at });
  return counted(traced(before, job), 'failed');
}

function traced(before: Standing, { trace }: PlannedJob): Standing {
  const { added, updated, unchanged, excluded, deleted, failed } = before.progress;
  if (added + updated + unchanged + excluded + deleted + failed >= TRACED_ITEMS) return before;
  return { ...before, trace: joined(before.trace, trace ?? undefined) };
}
