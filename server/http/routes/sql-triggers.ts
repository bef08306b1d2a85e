import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { Refusal } from '#shared/model/problem';
import { RUN_STATES } from '#shared/model/run';
import { REQUEST_CODES, type RequestSummary } from '#shared/model/sql-request';
import type { User } from '#shared/model/user';
import { readAims, REMOVED, type Aimed } from '../../sql-triggers/aims';
import { afterInstalling, overviewOf } from '../../sql-triggers/overview';
import type { Connection } from '../../store/database';
import type { RunRecord } from '../../store/runs';
import { changeInstallation, forgetInstallation, listRequests } from '../../store/sql-triggers';
import { emptyAnswer } from '../answers';
import { FOR_ADMINS, type Api, type Services } from '../api';
import { pageOf, wholeNumber } from '../paging';
import { after } from '../run-answers';
import { awaitNews, summaryFor, watchRuns } from '../runs';
import { overviewAnswer, requestsAnswer } from '../sql-trigger-answers';
import { answering, write } from '../writes';

const ofTrigger = { params: z.object({ name: z.string() }), response: { 200: emptyAnswer } };

const list = {
  summary: 'How each SQL trigger fares in its database, and the health of each listener',
  response: { 200: overviewAnswer },
};

const requests = {
  summary: 'A page of the runs that SQL triggers have asked for, newest first',
  querystring: z.strictObject({
    process: z.string().optional(),
    state: z.enum(RUN_STATES).optional(),
    limit: wholeNumber.min(1).max(100).default(50),
    cursor: wholeNumber.optional().describe('The "next" of the page before.'),
    after,
  }),
  response: { 200: requestsAnswer },
};

const VERBS = {
  enable: { summary: 'Let a SQL trigger start its process again', change: { enabled: true } },
  disable: { summary: 'Clear and count the changes of a SQL trigger', change: { enabled: false } },
  check: { summary: 'Inspect a SQL trigger now, or try again to install it', change: { due: 0 } },
  repair: { summary: 'Install a SQL trigger afresh', change: { due: 0, reached: null } },
};

const forget = {
  ...ofTrigger,
  summary: 'Give up on removing a deleted SQL trigger from a database that is gone',
};

function requestIn(user: User, run: RunRecord): RequestSummary[] {
  const { task } = run.queued;
  if (task.kind !== 'process' || !task.sqlRequest) return [];
  const { sqlRequest: request, parameters } = task;
  return [{ ...summaryFor(user, run), code: REQUEST_CODES[run.state], request, parameters }];
}

export function sqlTriggerRoutes(api: Api, { core }: Services): void {
  const config = FOR_ADMINS;
  const watch = watchRuns(api, core);

  /** A name may be that of a deleted trigger too, so the id will also do. */
  function writeTo(
    reply: FastifyReply,
    name: string,
    work: (sql: Connection, aimed: Aimed) => Promise<void>,
  ): Promise<unknown> {
    return write(core, reply, () =>
      answering(async ({ sql }) => {
        const aims = await readAims(core, sql);
        const aimed = aims.find(({ installation: it }) => [it.trigger.name, it.id].includes(name));
        if (!aimed) throw new Refusal('not_found', `There is no SQL trigger named "${name}".`);
        await work(sql, aimed);
        return {};
      }),
    );
  }

  api.get('/sql-triggers', { config, schema: list }, () =>
    core.database.snapshot((sql) => overviewOf(core, sql)),
  );

  api.get('/sql-requests', { config, schema: requests }, async ({ caller, query }, reply) => {
    await awaitNews(watch, reply, query.after);
    const { asOf } = watch;
    const { reader } = core.database;
    const started = core.committer.config.app.definition.sqlTriggers.map((it) => it.process);
    const filter = { state: query.state, limit: query.limit + 1, before: query.cursor };
    const found: RunRecord[] = [];
    for (const process of new Set(query.process ? [query.process] : started)) {
      found.push(...(await listRequests(reader, process, filter)));
    }
    found.sort((a, b) => b.seq - a.seq);
    const { page, next } = pageOf(found, query.limit, ({ seq }) => String(seq));
    return { requests: page.flatMap((run) => requestIn(caller.user, run)), next, asOf };
  });

  for (const [verb, { summary, change }] of Object.entries(VERBS)) {
    const schema = { ...ofTrigger, summary };
    api.post(`/sql-triggers/:name/${verb}`, { config, schema }, ({ params }, reply) => {
      const writing = writeTo(reply, params.name, async (sql, { installation }) => {
        await changeInstallation(sql, installation, () => change);
      });
      return afterInstalling(core, writing);
    });
  }

  api.delete('/sql-triggers/:name', { config, schema: forget }, ({ params }, reply) =>
    writeTo(reply, params.name, (sql, { installation, aim }) => {
      if (aim === REMOVED) return forgetInstallation(sql, installation.id);
      throw new Refusal('conflict', 'Delete this SQL trigger from the app, and publish.');
    }),
  );
}
