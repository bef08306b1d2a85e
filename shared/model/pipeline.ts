import * as z from 'zod';
import { ruleTree } from '../rules/registry';
import type { CrawlEvent } from './job';
import { label, name } from './name-schemas';

const events = z.strictObject({
  onCrawlStart: ruleTree.describe('Once, before the first item. A failure here ends the crawl.'),
  onScan: ruleTree.describe('For each item that is listed, whether or not it has changed.'),
  onAddUpdate: ruleTree.describe('For each item that is new or has changed.'),
  onDelete: ruleTree.describe('For each item or sub job that is no longer there.'),
  onSubJob: ruleTree.describe('For each sub job that an item is split into.'),
  onPublish: ruleTree.describe('After each add, update, delete and sub job.'),
  onError: ruleTree.describe('When an item, a rule or the connector fails.'),
  onIdentity: ruleTree.describe('In an identity crawl, for each one that is new, changed or gone.'),
  onIdentityError: ruleTree.describe('When something fails in an identity crawl.'),
  onCrawlEnd: ruleTree.describe('Once, when the crawl has completed or failed.'),
} satisfies Record<CrawlEvent, unknown>);

/** The key under which a pipeline keeps the rules that were deleted from its trees. */
export const SPARE = 'spare';

/** They are the studio's alone, and may be unfinished: the app that is read from a file has none. */
const spareRules = z
  .array(z.looseObject({ rule: z.string() }))
  .default([])
  .transform((): never[] => []);

export const pipeline = z.strictObject({
  name,
  label: label.optional(),
  description: z.string().optional().describe('A note for other admins.'),
  on: events.prefault({}).describe('A tree of rules for each event.'),
  [SPARE]: spareRules,
});

export type PipelineDefinition = z.output<typeof pipeline>;

export function meaningOf(event: CrawlEvent): string {
  return events.shape[event].description ?? '';
}
