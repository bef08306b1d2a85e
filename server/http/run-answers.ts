import * as z from 'zod';
import { values } from '#shared/model/command';
import { RUN_KINDS, RUN_STATES } from '#shared/model/run';
import { tallyAnswer } from '../import/options';
import { instant, problem } from './answers';
import { wholeNumber } from './paging';

export const trace = z.object({
  steps: z.array(
    z.object({
      depth: z.int(),
      label: z.string(),
      rule: z.string().optional(),
      state: z.enum(['done', 'skipped', 'failed']),
      reason: z.string().optional(),
      values: z.array(z.object({ source: z.string(), value: z.string() })),
      milliseconds: z.number(),
    }),
  ),
  omitted: z.int(),
});

const crawl = z.object({
  phase: z.enum(['starting', 'listing', 'deleting', 'ending', 'ended']),
  added: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  excluded: z.int(),
  deleted: z.int(),
  failed: z.int(),
  held: z.int().describe('Deletions that were left for an admin to approve.'),
  known: z.int().describe('How many items the source had before.'),
});

const progress = z.object({
  done: z.int(),
  refused: z.int(),
  skipped: z.int(),
  total: z.int().optional(),
  imported: tallyAnswer.optional(),
  isImported: z.boolean().optional(),
  crawl: crawl.optional(),
});

const refused = problem.extend({ id: z.string() });
const moreRefused = z.int().optional().describe('How many refusals the list leaves out.');
export const asOf = z.int().describe('Give it as "after" to wait for the next change.');
export const after = wholeNumber
  .optional()
  .describe('The "asOf" of an earlier answer. Waits for a change.');

export const runAnswer = z
  .object({
    id: z.string(),
    kind: z.enum(RUN_KINDS),
    name: z.string(),
    label: z.string(),
    type: z.string().nullable(),
    document: z.string().nullable(),
    priority: z.int(),
    state: z.enum(RUN_STATES),
    attempts: z.int(),
    createdAt: instant,
    due: instant.nullable(),
    startedAt: instant.nullable(),
    finishedAt: instant.nullable(),
    progress: progress.nullable(),
    error: problem.nullable(),
  })
  .meta({ id: 'Run' });

export const runsAnswer = z.object({ runs: z.array(runAnswer) });

export const runListAnswer = runsAnswer.extend({ next: z.string().nullable(), asOf });

export const runDetailAnswer = runAnswer.extend({
  asOf,
  refused: z.array(refused.extend({ trace: trace.optional() })),
  moreRefused,
  startedBy: z.string().nullish(),
  parameters: values.optional(),
  lineage: z.object({ chain: z.array(z.string()), repeats: z.int() }).optional(),
  missed: z.array(instant).optional(),
  hasMoreMissed: z.boolean().optional(),
  trace: trace.nullish(),
});

export const bulkAnswer = z.object({
  done: z.int(),
  refused: z.array(refused),
  moreRefused,
  run: z.string().optional().describe('With "moreRefused": the run that lists them all.'),
  imported: tallyAnswer.optional(),
  export: z.string().optional().describe('Where the file of an Export Documents rule is.'),
  cancelled: z.literal(true).optional(),
});

export const queueAnswer = z.object({
  held: z.boolean(),
  heldProcesses: z.array(z.string()),
  counts: z.record(z.enum(RUN_STATES), z.int()),
});
