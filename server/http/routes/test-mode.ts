import * as z from 'zod';
import { MAX_NESTING } from '#shared/expressions/limits';
import { values } from '#shared/model/command';
import { nestsWithin, type Json } from '#shared/model/document';
import { testRequest } from '#shared/model/test-run';
import { testRun } from '../../test-mode/test-run';
import { problem } from '../answers';
import { FOR_ADMINS, type Api, type Services } from '../api';

const list = z.array(values);

const schema = {
  summary: 'Try out an action, trigger, process or pipeline, without changing or sending anything',
  body: testRequest.refine(
    ({ app, ...given }) => nestsWithin(MAX_NESTING, given as Json),
    `Values may be nested at most ${MAX_NESTING} deep`,
  ),
  response: {
    200: z.object({
      state: z.enum(['applied', 'refused', 'failed']),
      problem: problem.optional(),
      trace: z.object({ steps: list, omitted: z.int() }),
      writes: list.describe('What would happen to each document.'),
      messages: list,
      queued: list.describe('The events, messages, processes and triggers that would be queued.'),
      calls: list.describe('The outside calls that would be made.'),
      passages: list.optional().describe('The events that an item and its sub jobs would pass.'),
      identities: list.optional().describe('The accounts that would be saved.'),
    }),
  },
};

export function testModeRoutes(api: Api, { core }: Services): void {
  // A test changes nothing.
  api.post('/test', { schema, config: { ...FOR_ADMINS, audit: false } }, ({ caller, body }) =>
    testRun(core, caller.user, body),
  );
}
