import { setImmediate as nextTurn } from 'node:timers/promises';
import { sourceNamed } from '#shared/model/app';
import type { HeldDeletions } from '#shared/model/crawl';
import { tellAdmins } from '../queue/failures';
import { clearFaults } from '../store/source-failures';
import { countItems, missingItems } from '../store/source-items';
import { countReleased, listReleases } from '../store/source-targets';
import { changeSource, findSource } from '../store/sources';
import { timestamp } from '../timestamp';
import { deletionStep, releaseStep } from './item-steps';
import type { Crawl } from './jobs';
import { changed, type Stepper } from './steps';

const COUNTED_AT_ONCE = 20_000;
const DELETED_AT_ONCE = 500;

/** An item may well lose most of its few sub jobs. */
const RELEASED_UNASKED = 10;

/** How many items a source has, how many of them a listing has missed, and what they have released. */
export async function census(
  { core, task }: Crawl,
  listing: number,
): Promise<{ total: number; missing: number; released: number }> {
  const released = await countReleased(core.database.reader, task.source);
  const sums = { total: 0, missing: 0, released };
  for (let after: string | null = ''; after !== null; await nextTurn()) {
    const part = await countItems(
      core.database.reader,
      task.source,
      listing,
      after,
      COUNTED_AT_ONCE,
    );
    sums.total += part.total;
    sums.missing += part.missing;
    after = part.last;
  }
  return sums;
}

/** Follows a listing that came to its end, and decides whether what it missed is to be deleted. */
export async function judgeListing(stepper: Stepper, lacksKeys: boolean): Promise<void> {
  const { core, run, task } = stepper.crawl;
  const { listing } = stepper.progress;
  const { total, missing, released } = await census(stepper.crawl, listing);
  await stepper.write(async (transaction, before) => {
    const { sql, config } = transaction;
    const { deletionLimit } = sourceNamed(config.app, task.source);
    const record = await findSource(sql, task.source);
    // New items do not count, or a listing in which every key has changed would pass.
    const items = Math.max(record.baseline || total, missing);
    const targets = released > 0 ? Math.max(record.targets, released) : 0;
    const isTooMany =
      missing * 100 > items * deletionLimit ||
      (released > RELEASED_UNASKED && released * 100 > targets * deletionLimit);
    const [count, known] = [missing + released, items + targets];
    const isDoubtful = isTooMany || (count > 0 && lacksKeys);
    const at = timestamp(core);
    const reason: HeldDeletions['reason'] = isTooMany ? 'too_many' : 'missing_keys';
    const held = isDoubtful ? { crawl: run.id, at, count, known, reason, listing } : null;
    const baseline = held ? record.baseline : total - missing;

    await clearFaults(sql, task.source, listing);
    await changeSource(sql, task.source, { held, baseline, listedAt: at });
    if (held && !record.held) {
      await tellAdmins(core, transaction, {
        title: `${run.label} has deletions that wait for approval`,
        body: `Its last listing missed ${count} of ${known} items. Nothing has been deleted.`,
        link: `/studio?page=${run.name}&tab=crawls`,
      });
    }
    const isAnyGone = missing > 0 || (await listReleases(sql, task.source, '', 1)).length > 0;
    const phase = isAnyGone && !held ? 'deleting' : 'ending';
    return changed(before, { phase, held: held?.count ?? 0 });
  });
}

/** Deletes the items that neither this listing nor a later one has had. */
export async function deleteMissing(stepper: Stepper, listing: number): Promise<void> {
  const { crawl } = stepper;
  const { reader } = crawl.core.database;
  for (let after: string | undefined = ''; after !== undefined;) {
    const items = await missingItems(reader, crawl.task.source, listing, after, DELETED_AT_ONCE);
    await stepper.take(items.map((known) => deletionStep(crawl, known)));
    after = items.at(-1)?.key;
  }
}

/** Deletes the documents that items have let go of, now that each has had its turn to take one over. */
export async function deleteReleased(stepper: Stepper): Promise<void> {
  const { crawl } = stepper;
  const { reader } = crawl.core.database;
  for (let after: string | undefined = ''; after !== undefined;) {
    const releases = await listReleases(reader, crawl.task.source, after, DELETED_AT_ONCE);
    await stepper.take(releases.map((release) => releaseStep(crawl, release)));
    after = releases.at(-1)?.document;
  }
}
