import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { fileHash } from '#shared/files/schemas';
import { answers } from '#shared/model/command';
import { problemFor, Refusal } from '#shared/model/problem';
import type { RunSummary } from '#shared/model/run';
import { NO_LINEAGE } from '#shared/model/task';
import type { User } from '#shared/model/user';
import { exportRuleOf, takesFile } from '#shared/rules/once';
import { enqueue } from '../../commit/enqueue';
import type { Plan } from '../../commit/plans';
import type { Core } from '../../core';
import { importOptions } from '../../import/options';
import { noSuchRun } from '../../queue/control';
import type { RunWatch } from '../../queue/watch';
import { countByStatus } from '../../store/queries';
import { listRuns, type RunHead } from '../../store/runs';
import type { Api, Services } from '../api';
import { flag, listQuery, narrowingOf } from '../list';
import { readingOf, type Reading } from '../reading';
import { bulkAnswer, runAnswer } from '../run-answers';
import { awaitNews, refusedIn, summaryFor, watchRuns } from '../runs';
import { answering, commitPart, write } from '../writes';

const choice = z
  .strictObject({
    ids: z.array(z.string().min(1)).optional(),
    seenVersions: z.record(z.string(), z.int().nonnegative()).optional(),
    filter: z.string().optional().describe('An empty one selects every document that you see.'),
    search: listQuery.shape.search,
    answers: answers.optional(),
    import: importOptions
      .extend({ file: fileHash.nullish().describe('The hash of your upload, or null for none.') })
      .optional()
      .describe('For an action with an Import Documents rule.'),
  })
  .refine(({ ids, filter }) => !ids !== (filter === undefined), 'Give either "ids" or "filter"')
  .refine(({ ids, search }) => !(ids && search), '"search" goes with "filter"');

const schema = {
  summary: 'Run a bulk action, with a transaction for each document',
  params: z.object({ type: z.string(), name: z.string() }),
  querystring: z.strictObject({ wait: flag.describe('If false, answers with the run at once.') }),
  body: choice,
  response: { 200: z.union([bulkAnswer, runAnswer]) },
};

export function bulkRoutes(api: Api, { core }: Services): void {
  const watch = watchRuns(api, core);

  api.post('/bulk/:type/:name', { schema }, ({ caller, params, query, body }, reply) =>
    write(core, reply, async (identity) => {
      const reading = await readingOf(core, caller.user, params.type);
      await refuseSlowFilter(core, reading, params.name, body);
      const run = await commitPart(core, identity, 1, planStart(core, reading, params.name, body));
      if (query.wait === false) return answering(async () => run);
      const report = await reportOf(core, caller.user, await finished(core, watch, reply, run.id));
      const action = reading.type.actions.get(params.name);
      const format = action && exportRuleOf(action)?.format;
      const address = format && `/api/export/${params.type}?runs=${run.id}&format=${format}`;
      return answering(async () => ({ ...report, export: address }));
    }),
  );
}

/** A run's searches have no time limit, so its filter must first prove itself (G12). */
async function refuseSlowFilter(
  core: Core,
  reading: Reading,
  name: string,
  asked: { filter?: string; search?: string },
): Promise<void> {
  if (!asked.filter && !asked.search) return;
  refuseOutsider(reading, name);
  const { filter } = narrowingOf(core, reading, asked);
  await countByStatus(core.searches.readerFor(reading.user.username), reading.type.name, filter);
}

function planStart(
  core: Core,
  reading: Reading,
  name: string,
  chosen: z.output<typeof choice>,
): Plan<RunSummary> {
  const { type, user } = reading;
  return async () => {
    refuseOutsider(reading, name);
    const action = type.actions.get(name);
    if (action && takesFile(action) && chosen.import?.file === undefined) {
      throw new Refusal('invalid', `${action.label} needs a file to import.`, { field: 'import' });
    }
    if (chosen.ids && chosen.ids.length > core.limits.bulkIds) {
      const message = `A bulk action takes at most ${core.limits.bulkIds} ids. Use a filter for more.`;
      throw new Refusal('too_large', message);
    }
    const task = {
      kind: 'action',
      type: type.name,
      action: name,
      isBulk: true,
      ...chosen,
    } as const;
    return async (transaction) => {
      const [run] = await enqueue(core, transaction, {
        task,
        lineage: NO_LINEAGE,
        user: user.username,
      });
      if (!run) throw new Error('An action was queued without a run.');
      return summaryFor(user, run);
    };
  };
}

/** Each document's own status is checked when its turn comes. */
function refuseOutsider({ type, user }: Reading, name: string): void {
  const action = type.actions.get(name);
  if (action?.kind !== 'bulk') {
    throw new Refusal('not_found', `There is no bulk action named "${name}".`);
  }
  const groups = Object.values(action.from ?? {}).flat();
  if (user.admin || groups.some((group) => user.groups.includes(group))) return;
  throw new Refusal('forbidden', `You may not use ${action.label}.`);
}

async function finished(
  core: Core,
  watch: RunWatch,
  reply: FastifyReply,
  id: string,
): Promise<RunHead> {
  for (;;) {
    const { asOf, isClosed } = watch;
    const [run] = await listRuns(core.database.reader, { id }, 1);
    if (!run) throw noSuchRun();
    if (run.finishedAt !== null) return run;
    if (isClosed) {
      throw new Refusal('waiting', `The server is stopping. Run ${id} goes on once it is back.`);
    }
    await awaitNews(watch, reply, asOf);
  }
}

async function reportOf(core: Core, user: User, run: RunHead): Promise<object> {
  const done = run.progress?.done ?? 0;
  if (run.error) {
    const { message, ...problem } = problemFor(user, run.error);
    throw Refusal.of({ ...problem, message: `${message} Documents done before that: ${done}.` });
  }
  const { refused, moreRefused } = await refusedIn(core.database.reader, user, run);
  return {
    done,
    refused,
    imported: run.progress?.imported,
    ...(moreRefused && { moreRefused, run: run.id }),
    ...(run.state === 'cancelled' && { cancelled: true }),
  };
}
