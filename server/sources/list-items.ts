import { courseOf, hasRulesFor } from '#shared/engine/crawl';
import { sourceNamed } from '#shared/model/app';
import { listFailures, releaseIn } from '../store/source-failures';
import { findItems, markListed, type ItemRecord } from '../store/source-items';
import { deletionStep, faultStep, itemStep, releaseStep } from './item-steps';
import { listingOf, type Listed } from './listing';
import { recipeOf } from './recipe';
import { counted, type Step, type Stepper } from './steps';

const FAILURES_AT_ONCE = 50;

/** Takes every item of a listing. Resolves with whether any came without a key. */
export async function listItems(stepper: Stepper): Promise<{ lacksKeys: boolean }> {
  const { core, task } = stepper.crawl;
  const { app } = core.committer.config;
  const source = sourceNamed(app, task.source);
  const { parameters } = courseOf(app, source, task.parameters);
  let lacksKeys = false;
  for await (const batch of listingOf(core, { ...source, parameters })) {
    const keys = batch.flatMap(({ key }) => key ?? []);
    lacksKeys ||= batch.some(({ key, isTotals }) => key === null && !isTotals);
    const records = await findItems(core.database.reader, task.source, keys);
    await stepper.take(stepsFor(stepper, batch, records));
  }
  return { lacksKeys };
}

/** All that needs no rules is one step, which is what makes an unchanged crawl quick. */
function stepsFor(
  { crawl, progress }: Stepper,
  batch: readonly Listed[],
  records: ReadonlyMap<string, ItemRecord>,
): Step[] {
  const { app } = crawl.core.committer.config;
  const source = sourceNamed(app, crawl.task.source);
  const recipe = recipeOf(app, source);
  const isScanned = !source.identities && hasRulesFor(courseOf(app, source, {}), 'onScan');
  const { listing, firstListing } = progress;
  const seen = new Set<string>();
  const passed: string[] = [];
  const steps: Step[] = [];
  let unchanged = 0;

  for (const listed of batch) {
    const { key, item, position, digest, fault } = listed;
    const known = key === null ? undefined : records.get(key);
    if (key !== null && (seen.has(key) || known?.listing === listing)) {
      steps.push(faultStep(crawl, listed, `An earlier item has the same key, "${key}".`));
      continue;
    }
    if (key !== null) seen.add(key);
    if (key === null || fault !== undefined) {
      // It is still there, so what was published of it stays.
      if (known) steps.push(keptStep(source.name, known, listing));
      steps.push(faultStep(crawl, listed, fault ?? ''));
      continue;
    }
    const hash = recipe + digest;
    const isSame = known?.hash === hash;
    const wasTakenBeforeResume = isSame && known.listing >= firstListing;
    const isUnchanged = isSame && known.result === 'done' && crawl.task.mode !== 'full';
    if (wasTakenBeforeResume || (isUnchanged && !isScanned)) {
      passed.push(key);
      if (!wasTakenBeforeResume) unchanged += 1;
    } else {
      steps.push(itemStep(crawl, { key, hash, listing, item, position, known, isUnchanged }));
    }
  }
  const passing: Step = (before) => async () => async (transaction) => {
    await markListed(transaction.sql, source.name, passed, listing);
    return counted(before, 'unchanged', unchanged);
  };
  return [passing, ...steps];
}

function keptStep(source: string, { key }: ItemRecord, listing: number): Step {
  return (before) => async () => async (transaction) => {
    await markListed(transaction.sql, source, [key], listing);
    return before;
  };
}

/** Takes the items that failed through their events again, as they were last listed. */
export async function retryItems(stepper: Stepper): Promise<void> {
  const { crawl } = stepper;
  const { source, keys } = crawl.task;
  const { reader } = crawl.core.database;
  for (let after: string | undefined = ''; after !== undefined;) {
    const page = await listFailures(reader, source, after, FAILURES_AT_ONCE);
    const chosen = page.filter(({ key, action }) => action && (keys?.includes(key ?? '') ?? true));
    const records = await findItems(
      reader,
      source,
      chosen.flatMap(({ key }) => key ?? []),
    );
    const steps = chosen.flatMap(({ id, key, action, item }) => {
      const document = releaseIn(id);
      if (document) return releaseStep(crawl, { key: key ?? '', document });
      const known = records.get(key ?? '');
      if (!known) return [];
      if (action === 'delete') return deletionStep(crawl, known);
      return itemStep(crawl, { ...known, item, known });
    });
    await stepper.take(steps);
    after = page.at(-1)?.id;
  }
}
