import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { sourceNamed } from '#shared/model/app';
import { previewRequest } from '#shared/model/crawl';
import { problemFor, Refusal } from '#shared/model/problem';
import type { CrawlTask } from '#shared/model/task';
import type { Transaction } from '../../commit/transaction';
import { heldItems, preview, queueCrawl, releaseDeletions, statesOf } from '../../sources/control';
import { listFailures } from '../../store/source-failures';
import { emptyAnswer } from '../answers';
import { FOR_ADMINS, type Api, type Services } from '../api';
import { pageOf, wholeNumber } from '../paging';
import { payload } from '../payload';
import { after, runAnswer } from '../run-answers';
import { awaitNews, summaryFor, watchRuns } from '../runs';
import { deletionsAnswer, failuresAnswer, previewAnswer, sourcesAnswer } from '../source-answers';
import { answering, write } from '../writes';

const params = z.object({ name: z.string() });
const paging = z.strictObject({
  limit: wholeNumber.min(1).max(100).default(50),
  cursor: z.string().default('').describe('The "next" of the page before.'),
});
const decision = z.strictObject({
  crawl: z
    .string()
    .optional()
    .describe('That of the deletions you saw. Any others are a conflict.'),
});

const list = {
  summary: 'Every source, with its state and its latest crawl',
  querystring: z.strictObject({
    after,
  }),
  response: { 200: sourcesAnswer },
};

const look = {
  summary: "A connector's first items. No rule runs",
  body: previewRequest,
  response: { 200: previewAnswer },
};

const crawl = {
  summary: 'Queue a crawl. Cancel its run to stop it, and retry that to resume',
  params,
  body: z.strictObject({
    parameters: payload.default({}),
    full: z.boolean().default(false).describe('Takes unchanged items for changed ones.'),
  }),
  response: { 200: runAnswer },
};

const failures = {
  summary: 'A page of the items that failed, each with its cause',
  params,
  querystring: paging,
  response: { 200: failuresAnswer },
};

const retry = {
  summary: 'Queue a crawl of just the items that failed, as they were last listed',
  params,
  body: z.strictObject({
    keys: z.array(z.string()).max(1_000).optional().describe('If left out, all of them.'),
  }),
  response: { 200: runAnswer },
};

const deletions = {
  summary: 'A page of the items whose deletion waits for an admin',
  params,
  querystring: paging,
  response: { 200: deletionsAnswer },
};

const approve = {
  summary: 'Queue the deletions that wait',
  params,
  body: decision,
  response: { 200: runAnswer },
};

const reject = {
  summary: 'Keep the items. A later listing that still misses them asks again',
  params,
  body: decision,
  response: { 200: emptyAnswer },
};

export function sourceRoutes(api: Api, { core }: Services): void {
  const [SOURCE, config] = ['/sources/:name', FOR_ADMINS];
  const { committer, database } = core;
  const watch = watchRuns(api, core);

  function queue(
    reply: FastifyReply,
    source: string,
    plan: (transaction: Transaction) => Promise<Pick<CrawlTask, 'mode'> & Partial<CrawlTask>>,
  ): Promise<unknown> {
    const { user } = reply.request.caller;
    return write(core, reply, () =>
      answering(async (transaction) => {
        const task = {
          kind: 'crawl',
          source,
          parameters: {},
          ...(await plan(transaction)),
        } as const;
        return summaryFor(user, await queueCrawl(core, transaction, user, task));
      }),
    );
  }

  api.get('/sources', { schema: list, config }, async ({ caller: { user }, query }, reply) => {
    await awaitNews(watch, reply, query.after);
    const { asOf } = watch;
    const states = await database.snapshot((sql) => statesOf(sql, committer.config.app));
    const sources = states.map((it) => ({
      ...it,
      crawl: it.crawl ? summaryFor(user, it.crawl) : null,
    }));
    return { sources, asOf };
  });

  api.post('/sources/preview', { schema: look, config }, async ({ caller, body }) => {
    try {
      return await preview(core, body);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { code, message } = problemFor(caller.user, error.problem);
      throw new Refusal(code, message);
    }
  });

  api.post(`${SOURCE}/crawls`, { schema: crawl, config }, ({ params, body }, reply) => {
    const mode = body.full ? 'full' : 'incremental';
    return queue(reply, params.name, async () => ({ mode, parameters: body.parameters }));
  });

  api.get(`${SOURCE}/failures`, { schema: failures, config }, async ({ caller, params, query }) => {
    const { name } = sourceNamed(committer.config.app, params.name);
    const found = await listFailures(database.reader, name, query.cursor, query.limit + 1);
    const { page, next } = pageOf(found, query.limit, ({ id }) => id);
    return {
      failures: page.map((it) => ({ ...it, problem: problemFor(caller.user, it.problem) })),
      next,
    };
  });

  api.post(`${SOURCE}/failures/retry`, { schema: retry, config }, ({ params, body }, reply) =>
    queue(reply, params.name, async () => ({ mode: 'failures', keys: body.keys })),
  );

  api.get(`${SOURCE}/deletions`, { schema: deletions, config }, async ({ params, query }) => {
    const { name } = sourceNamed(committer.config.app, params.name);
    const found = await heldItems(database.reader, name, query.cursor, query.limit + 1);
    const { page, next } = pageOf(found, query.limit, ({ key }) => key);
    return { items: page, next };
  });

  api.post(`${SOURCE}/deletions/approve`, { schema: approve, config }, ({ params, body }, reply) =>
    queue(reply, params.name, async (transaction) => {
      const { listing } = await releaseDeletions(transaction, params.name, body.crawl);
      return { mode: 'deletions', approved: listing };
    }),
  );

  api.post(`${SOURCE}/deletions/reject`, { schema: reject, config }, ({ params, body }, reply) =>
    write(core, reply, () =>
      answering(async (transaction) => {
        await releaseDeletions(transaction, params.name, body.crawl);
        return {};
      }),
    ),
  );
}
