import * as z from 'zod';
import { connector } from './connectors';
import { label, name, timezone } from './name-schemas';
import { recurrence } from './schedule';

export const source = z.strictObject({
  name,
  label: label.optional(),
  description: z.string().optional().describe('A note for other admins.'),
  connector: connector.describe('Where the items come from.'),
  pipelines: z.array(z.string()).default([]).describe('At each event they run in this order.'),
  identities: z
    .boolean()
    .default(false)
    .describe('Makes it an identity crawl: its items are people, and go to onIdentity.'),
  parameters: z
    .array(name)
    .default([])
    .describe('What a crawl by hand may be given, as `V`. Such a crawl deletes nothing.'),
  ignoreChanges: z
    .array(z.string())
    .default([])
    .describe('Values of an item that may differ without it counting as changed.'),
  deletionLimit: z
    .int()
    .min(0)
    .max(100)
    .default(50)
    .describe('A listing that would delete more than this percentage waits for an admin.'),
  schedule: recurrence.optional().describe('When it is crawled.'),
  active: z.boolean().default(true).describe('Whether its schedule runs.'),
  timezone: timezone.optional().describe("For its schedule and rules. If left out, the app's."),
  priority: z.int32().default(0).describe('Higher goes first in the queue.'),
  runAs: z.string().optional().describe('The rules then act as this user, within their rights.'),
});

export type SourceDefinition = z.output<typeof source>;
