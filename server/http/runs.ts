import type { FastifyReply } from 'fastify';
import { problemFor } from '#shared/model/problem';
import type { RefusedDocument, RunDetail, RunSummary } from '#shared/model/run';
import type { Queued } from '#shared/model/task';
import type { User } from '#shared/model/user';
import type { Core } from '../core';
import { noSuchRun, runNamed } from '../queue/control';
import { isBulk } from '../queue/transitions';
import { RunWatch } from '../queue/watch';
import type { Connection } from '../store/database';
import { refusalsOf } from '../store/run-refusals';
import type { RunHead, RunRecord } from '../store/runs';
import type { Api } from './api';

/** So that an answer stays small, however many documents were refused. */
const MAX_REFUSALS_LISTED = 1_000;

/** Shorter than the time after which proxies give up on a silent request. */
export const WAIT_MILLISECONDS = 25_000;

/** A scheduled run that starts later than this has missed its time. */
const LATE_MILLISECONDS = 60_000;

export function watchRuns(api: Api, core: Core, isNews?: RunWatch['isNews']): RunWatch {
  const watch = new RunWatch(core, isNews);
  api.addHook('preClose', async () => watch.close());
  return watch;
}

export async function awaitNews(
  watch: RunWatch,
  reply: FastifyReply,
  after?: number,
): Promise<void> {
  if (after !== undefined) await watch.changedSince(after, WAIT_MILLISECONDS);
  // A connection that was kept alive would hold up the shutdown.
  if (watch.isClosed) reply.header('connection', 'close');
}

/** Admins may follow every run, and others only the bulk actions that they started (G6). */
export async function runOpenTo(sql: Connection, user: User, id: string): Promise<RunRecord> {
  const run = await runNamed({ sql }, id);
  if (user.admin || (isBulk(run) && run.queued.user === user.username)) return run;
  throw noSuchRun();
}

export function summaryFor(user: User, run: RunHead): RunSummary {
  const { id, kind, name, label, type, document, priority, state, attempts } = run;
  const { createdAt, due, startedAt, finishedAt } = run;
  return {
    id,
    kind,
    name,
    label,
    type,
    document,
    priority,
    state,
    attempts,
    createdAt,
    due,
    startedAt,
    finishedAt,
    progress: run.progress && { ...run.progress, after: undefined, ahead: undefined },
    error: run.error && problemFor(user, run.error),
  };
}

export async function refusedIn(
  sql: Connection,
  user: User,
  run: RunHead,
  { from = 0, withTraces = false } = {},
): Promise<Pick<RunDetail, 'refused' | 'moreRefused'>> {
  const refusals = await refusalsOf(sql, run.id, from, MAX_REFUSALS_LISTED);
  const refused = refusals.map(({ document, problem, trace }): RefusedDocument => ({
    id: document,
    ...problemFor(user, problem),
    trace: (withTraces && trace) || undefined,
  }));
  // A crawl's failures are kept with its source, where they outlast it.
  if (run.kind === 'crawl') return { refused };
  const more = (run.progress?.refused ?? 0) - from - refused.length;
  return { refused, moreRefused: more > 0 ? more : undefined };
}

export async function detailFor(
  sql: Connection,
  user: User,
  run: RunRecord,
  from: number,
): Promise<Omit<RunDetail, 'asOf'>> {
  const refusals = await refusedIn(sql, user, run, { from, withTraces: user.admin });
  const open = { ...summaryFor(user, run), ...refusals };
  if (!user.admin) return open;
  const { queued, trace } = run;
  return {
    ...open,
    startedBy: queued.task.kind === 'trigger' ? queued.task.by : (queued.user ?? null),
    parameters: parametersOf(queued),
    lineage: queued.lineage,
    missed: missedBy(run),
    hasMoreMissed: queued.slots?.hasMore,
    trace,
  };
}

function parametersOf({ task }: Queued): object {
  return task.kind === 'process' ? task.parameters : { ...task, kind: undefined };
}

/** All its times, but for a last one that it was in time for. */
function missedBy({ queued: { slots }, startedAt, createdAt }: RunRecord): string[] | undefined {
  const late = Date.parse(startedAt ?? createdAt) - LATE_MILLISECONDS;
  const isLast = (time: string): boolean => !slots?.hasMore && time === slots?.times.at(-1);
  return slots?.times.filter((time) => !isLast(time) || Date.parse(time) < late);
}
