import * as z from 'zod';
import { values } from '#shared/model/command';
import { ITEM_ACTIONS } from '#shared/model/job';
import { instant, problem } from './answers';
import { asOf, runAnswer, trace } from './run-answers';

const held = z.object({
  crawl: z.string(),
  at: instant,
  count: z.int(),
  known: z.int(),
  reason: z.enum(['too_many', 'missing_keys']),
});

const source = z.object({
  name: z.string(),
  label: z.string(),
  connector: z.string(),
  identities: z.boolean(),
  parameters: z.array(z.string()),
  items: z.int(),
  failures: z.int(),
  held: held.nullable().describe('The deletions that wait for an admin.'),
  crawl: runAnswer.nullable().describe('The one under way, or else the newest.'),
  listedAt: instant.nullable(),
  next: instant.nullable(),
});

const failure = z.object({
  id: z.string(),
  key: z.string().nullable(),
  action: z.enum(ITEM_ACTIONS).nullable().describe('Null if it reached no rule.'),
  item: values,
  problem,
  trace: trace.nullable(),
  crawl: z.string(),
  at: instant,
});

const next = z.string().nullable();

export const sourcesAnswer = z.object({ sources: z.array(source), asOf });

export const failuresAnswer = z.object({ failures: z.array(failure), next });

export const deletionsAnswer = z.object({
  items: z.array(z.object({ key: z.string(), item: values })),
  next,
});

export const previewAnswer = z.object({
  items: z.array(
    z.object({ key: z.string().nullable(), item: values, fault: z.string().optional() }),
  ),
  hasMore: z.boolean(),
});
