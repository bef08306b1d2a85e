import * as z from 'zod';
import type { TraceRecord } from '../engine/trace';
import type { Change } from './change';
import { answers, values, type Message, type Verdict } from './command';
import type { Json } from './document';
import { CRAWL_EVENTS, ITEM_ACTIONS, type Identity, type Passage } from './job';
import type { Problem } from './problem';
import type { Crud, Task } from './task';

const mockDocument = z.strictObject({
  status: z.string().optional().describe('The first status, if left out.'),
  createdBy: z.string().optional().describe('The chosen user, if left out.'),
  fields: values.default({}),
});

const mockAnswer = z.strictObject({
  url: z.string().default('').describe('Answers the calls whose address or SQL starts with this.'),
  status: z.int().min(100).max(599).default(200),
  headers: z.record(z.string().toLowerCase(), z.string()).default({}),
  body: (z.unknown() as z.ZodType<Json, Json>).default(null),
});

const common = {
  app: z.record(z.string(), z.unknown()).optional().describe('Used in place of the published app.'),
  name: z.string().describe('Of the action, trigger, process, pipeline or source.'),
  user: z.string().optional().describe('Who starts it or makes the change. You, if left out.'),
  mockAnswers: z
    .array(mockAnswer)
    .default([])
    .describe('A call gets the first that fits, or else 200 with no body.'),
};

const onDocument = {
  ...common,
  type: z.string(),
  document: z
    .union([z.string(), mockDocument])
    .prefault({})
    .describe('The id of a document, or a mock one. For a trigger it holds the old values.'),
};

const onItem = {
  ...common,
  event: z
    .enum(CRAWL_EVENTS)
    .optional()
    .describe('Runs just this event. If left out, the item goes through all that it would.'),
  action: z.enum(ITEM_ACTIONS).default('add'),
  key: z.string().default('sample'),
  item: values.default({}),
  parameters: values.default({}),
};

export const testRequest = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('action'),
    ...onDocument,
    fields: values.optional().describe("The form's edits, for a user action."),
    answers: answers.optional(),
    info: values.optional().describe("The event's info, for an event action."),
  }),
  z.strictObject({
    kind: z.literal('trigger'),
    ...onDocument,
    crud: z.enum(['create', 'update', 'delete']).default('update'),
    fields: values.default({}).describe('The new values.'),
    status: z.string().optional().describe('The new status.'),
  }),
  z.strictObject({ kind: z.literal('process'), ...common, parameters: values.default({}) }),
  z.strictObject({ kind: z.literal('pipeline'), ...onItem }),
  z.strictObject({ kind: z.literal('source'), ...onItem }),
]);

/** The body of `POST /api/test`, as it is sent and as it is read. */
export type TestInput = z.input<typeof testRequest>;
export type TestRequest = z.output<typeof testRequest>;

export type MockDocument = z.output<typeof mockDocument>;
export type MockAnswer = z.output<typeof mockAnswer>;

/** What would have happened to one document. */
export interface TestWrite {
  readonly id: string;
  readonly type: string;
  readonly kind: Crud;
  readonly status?: { readonly old: string | null; readonly new: string };
  readonly changes: readonly Change[];
  readonly comments: readonly string[];
}

/** An event, message, process or trigger that would have been queued. It is not run. */
export interface TestTask {
  readonly task: Task;
  /** False for one that goes out even if the run fails. */
  readonly waitsForCommit: boolean;
}

export interface TestCall {
  readonly kind: string;
  readonly request: Json;
  readonly answer: Json;
  /** False if none of the mock answers fitted. */
  readonly isMocked: boolean;
}

export interface TestResult {
  readonly state: Verdict['state'];
  readonly problem?: Problem;
  readonly trace: TraceRecord;
  readonly writes: readonly TestWrite[];
  readonly messages: readonly Message[];
  readonly queued: readonly TestTask[];
  readonly calls: readonly TestCall[];
  /** These two are for a pipeline or a source. */
  readonly passages?: readonly Passage[];
  readonly identities?: readonly Identity[];
}
