import * as z from 'zod';
import { RUN_KINDS, RUN_STATES } from '#shared/model/run';
import { cancelRun, retryRun, runNamed } from '../../queue/control';
import { listRuns } from '../../store/runs';
import { AUDITED, FOR_ADMINS, type Api, type Services } from '../api';
import { flag } from '../list';
import { pageOf, wholeNumber } from '../paging';
import { after, runAnswer, runDetailAnswer, runListAnswer } from '../run-answers';
import { awaitNews, detailFor, runOpenTo, summaryFor, watchRuns } from '../runs';
import { answering, write } from '../writes';

const ofRun = z.object({ id: z.string() });

const list = {
  summary: 'A page of runs, newest first',
  querystring: z.strictObject({
    state: z.enum(RUN_STATES).optional(),
    kind: z.enum(RUN_KINDS).optional(),
    name: z.string().optional().describe('Such as: nightly, or order.approveAll'),
    process: z.string().optional().describe('Another word for "name".'),
    document: z.string().optional(),
    limit: wholeNumber.min(1).max(1_000).default(100),
    cursor: wholeNumber.optional().describe('The "next" of the page before.'),
    after,
  }),
  response: { 200: runListAnswer },
};

const read = {
  summary: 'One run. Admins may read any, and others a bulk action that they started',
  params: ofRun,
  querystring: z.strictObject({
    after,
    from: wholeNumber
      .max(2 ** 31 - 1)
      .default(0)
      .describe('How many refusals to skip.'),
  }),
  response: { 200: runDetailAnswer },
};

const retry = {
  summary: 'Queue a run again that failed, was cancelled or was put off',
  params: ofRun,
  querystring: z.strictObject({
    afresh: flag.describe('Also repeats the outside calls that succeeded.'),
  }),
  response: { 200: runAnswer },
};

const cancel = {
  summary: 'Cancel a run. What it has committed stays',
  params: ofRun,
  response: { 200: runAnswer },
};

export function runRoutes(api: Api, { core }: Services): void {
  const watch = watchRuns(api, core);

  api.get('/runs', { schema: list, config: FOR_ADMINS }, async ({ caller, query }, reply) => {
    await awaitNews(watch, reply, query.after);
    const { asOf } = watch;
    const filter = { ...query, name: query.name ?? query.process };
    const found = await listRuns(
      core.database.reader,
      filter,
      query.limit + 1,
      query.cursor || undefined,
    );
    const { page, next } = pageOf(found, query.limit, ({ seq }) => String(seq));
    return { runs: page.map((run) => summaryFor(caller.user, run)), next, asOf };
  });

  api.get('/runs/:id', { schema: read }, async ({ caller: { user }, params, query }, reply) => {
    await awaitNews(watch, reply, query.after);
    const { asOf } = watch;
    return core.database.snapshot(async (sql) => {
      const run = await runOpenTo(sql, user, params.id);
      return { ...(await detailFor(sql, user, run, query.from)), asOf };
    });
  });

  api.post('/runs/:id/retry', { schema: retry, config: FOR_ADMINS }, (request, reply) => {
    const { caller, params, query } = request;
    return write(core, reply, () =>
      answering(async (transaction) => {
        await retryRun(core, transaction, params.id, query.afresh);
        return summaryFor(caller.user, await runNamed(transaction, params.id));
      }),
    );
  });

  api.post('/runs/:id/cancel', { schema: cancel, config: AUDITED }, ({ caller, params }, reply) =>
    write(core, reply, () =>
      answering(async (transaction) => {
        const { id } = await runOpenTo(transaction.sql, caller.user, params.id);
        await cancelRun(core, transaction, id);
        return summaryFor(caller.user, await runNamed(transaction, id));
      }),
    ),
  );
}
