import { hash } from 'node:crypto';
import { executeAction } from '#shared/engine/automation';
import type { Outcome } from '#shared/engine/outcome';
import type { Origin } from '#shared/engine/run';
import type { TraceRecord } from '#shared/engine/trace';
import { matcher } from '#shared/filters/match';
import type { Document } from '#shared/model/document';
import { Refusal, type Problem } from '#shared/model/problem';
import type { Progress } from '#shared/model/run';
import type { ActionTask } from '#shared/model/task';
import { basisOf, isTimed } from '#shared/schedules/timers';
import type { Config } from '../commit/config';
import { queuedOf } from '../commit/enqueue';
import { hostOn } from '../commit/host';
import { planOutcome } from '../commit/outcomes';
import { tryLocked, type Plan } from '../commit/plans';
import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import type { Connection } from '../store/database';
import { addDone } from '../store/run-documents';
import { addRefusal, refusalsOf } from '../store/run-refusals';
import type { RunRecord } from '../store/runs';
import { timestamp } from '../timestamp';
import { importDue, keptOf } from './once';
import { identityOf, originOf, outside, stillSent, type Remainder, type Runner } from './runner';
import { lookAhead, selectionOf, type Outlook, type Selection } from './selection';
import { changeRun, finishRun } from './transitions';

const TRACED_DOCUMENTS = 3;
const TRACED_REFUSALS = 100;

/** For a scheduled or event action, these mean only that a document is not one of its own. */
const SKIPS: readonly Problem['code'][] = ['not_found', 'wrong_status', 'condition'];

interface Sweep extends Selection {
  readonly core: Core;
  readonly run: RunRecord;
  readonly task: ActionTask;
  readonly origin: Origin;
  readonly family: string;
  applies(document: Document): boolean;
  /** Whether what made the run pick this document still holds. */
  isStillChosen(document: Document | undefined): boolean;
}

interface Standing {
  readonly progress: Progress;
  readonly trace: TraceRecord | null;
}

/**
 * Runs a bulk, scheduled or event action. Each document succeeds or fails by itself, and the run's
 * progress is committed with them, so that after a crash none is missed or done twice (G10).
 */
export const runAction: Runner = async (core, transaction, run, deadline) => {
  const { sql } = transaction;
  const startedAt = run.startedAt ?? timestamp(core);
  const sweep = sweepOf(core, transaction.config, run, startedAt);
  const since = { at: startedAt, seq: run.seq };
  let standing: Standing = {
    progress: run.progress ?? { done: 0, refused: 0, skipped: 0 },
    trace: run.trace,
  };

  for (;;) {
    const { progress } = standing;
    const look = (it: Connection): Promise<Outlook> =>
      lookAhead(it, sweep.task, sweep, since, progress);
    const isUsersFilter = Boolean(sweep.task.filter || sweep.task.search);
    const outlook = await core.searches.ifQuick(sql, look, isUsersFilter);
    if (!outlook) {
      await changeRun(transaction, run, standing);
      return lookOutside(core, run, progress, look);
    }
    const { ids, isLast, total } = outlook;
    standing = { ...standing, progress: { ...progress, total } };
    for (const id of ids) {
      const before = standing;
      const done = await tryLocked(transaction, planDocument(sweep, id, before));
      standing = done?.value ?? before;
      const isFinal = isLast && id === ids.at(-1);
      if (done && (isFinal || performance.now() < deadline)) continue;
      await changeRun(transaction, run, standing);
      if (done) return 'more';
      return outside(core, run, planAlone(core, run, startedAt, id, before), 'more');
    }
    if (isLast) break;
  }
  const rule = importDue(sweep.action, standing.progress);
  if (rule) {
    await changeRun(transaction, run, standing);
    const job = { run, rule, task: sweep.task, user: sweep.origin.user, ...standing };
    return async () => {
      await (await import('../import/run-import')).importForRun(core, job);
      return 'more';
    };
  }
  const progress = { ...standing.progress, after: undefined, ahead: undefined };
  const error = await errorOf(transaction, sweep, standing);
  await finishRun(core, transaction, run, { ...standing, progress, error });
  return 'none';
};

function sweepOf(core: Core, config: Config, run: RunRecord, startedAt: string): Sweep {
  const queued = queuedOf<ActionTask>(core, run);
  const { task } = queued;
  const action = config.app.types.get(task.type)?.actions.get(task.action);
  const origin = originOf(
    config,
    run.id,
    queued,
    action?.kind === 'bulk' ? queued.user : action?.runAs,
  );
  if (!origin.user.active) {
    throw new Refusal('failed', `${origin.user.username} is no longer active.`);
  }
  const selection = selectionOf(config.app, task, origin, startedAt);
  const checks = { applies: matcher(selection.own), isStillChosen: choiceOf(task, selection) };
  return { ...selection, ...checks, core, run, task, origin, family: familyOf(run.id) };
}

function choiceOf(task: ActionTask, { action, whole }: Selection): Sweep['isStillChosen'] {
  if (task.timerBasis !== undefined) {
    return (document) => isTimed(action) && basisOf(action, document) === task.timerBasis;
  }
  if (task.ids) return () => true;
  const matches = matcher(whole);
  return (document) => document !== undefined && matches(document);
}

/**
 * How the id of each document's turn starts. It keeps the time from the run's id, and no more:
 * all the ids of one millisecond are alike for long after that.
 */
export function familyOf(run: string): string {
  return `${run.slice(0, 14)}${hash('sha1', run).slice(0, 10)}`;
}

/** For a search that would hold the lock too long. The next turn goes on with what it finds. */
function lookOutside(
  core: Core,
  run: RunRecord,
  progress: Progress,
  look: (sql: Connection) => Promise<Outlook>,
): Remainder {
  return async () => {
    const { total, ...ahead } = await look(core.searches.patientReader);
    await core.committer.write(async (transaction) => {
      if (!(await stillSent(transaction.sql, run))) return;
      await changeRun(transaction, run, { progress: { ...progress, total, ahead } });
    });
    return 'more';
  };
}

/** Outside the lock the app may change between attempts, so each looks the action up again. */
function planAlone(
  core: Core,
  run: RunRecord,
  startedAt: string,
  id: string,
  before: Standing,
): Plan<void> {
  return async (view) => {
    const write = await planDocument(sweepOf(core, view.config, run, startedAt), id, before)(view);
    return async (transaction) => changeRun(transaction, run, await write(transaction));
  };
}

function planDocument(sweep: Sweep, id: string, before: Standing): Plan<Standing> {
  const { core, run, task, action, family } = sweep;
  const progress = { ...before.progress, after: id };
  // A run must not go on to the documents that it has itself created.
  if (id.startsWith(family)) return async () => async () => ({ ...before, progress });

  const origin = { ...sweep.origin, id: family + hash('sha1', run.id + id).slice(0, 16) };
  return async (view) => {
    const document = await view.document(id);
    const isOwed = isStranded(sweep, document);
    if (!isOwed && !sweep.isStillChosen(document)) {
      return async () => ({ ...before, progress: { ...progress, skipped: progress.skipped + 1 } });
    }
    const host = hostOn(view, core, { ...identityOf(view, run), id: origin.id });
    const executed = await executeAction(
      { task, action, id, applies: sweep.applies },
      origin,
      host,
    );
    const author = { user: origin.user.username, cause: action.label, action: action.name };
    const { outcome, write } = await planOutcome(host, executed, author);
    const result = resultOf(sweep, outcome, isOwed);
    const isTraced = result !== 'skipped' && progress.done + progress.refused < TRACED_DOCUMENTS;
    const turn = { action, user: origin.user, id };
    const kept = result === 'done' ? await keptOf(view, turn, outcome) : undefined;

    return async (transaction) => {
      await write(transaction);
      if (kept) await addDone(transaction.sql, run.id, kept);
      if (outcome.problem && result === 'refused') {
        const trace = (progress.refused < TRACED_REFUSALS && outcome.trace) || null;
        const refusal = { document: id, problem: outcome.problem, trace };
        await addRefusal(transaction.sql, run.id, progress.refused, refusal);
      }
      const trace = isTraced ? joined(before.trace, outcome.trace) : before.trace;
      return { progress: { ...progress, [result]: progress[result] + 1 }, trace };
    };
  };
}

/** The failure has moved it out of the action's reach, which a retry must not take for success. */
function isStranded({ task, action }: Sweep, document: Document | undefined): boolean {
  const { errorStatus, from } = action;
  if (!task.isRetry || !errorStatus || !from) return false;
  return document?.status === errorStatus && !from[errorStatus];
}

function resultOf(
  { action }: Sweep,
  { state, problem }: Outcome,
  isOwed: boolean,
): 'done' | 'refused' | 'skipped' {
  if (!problem) return 'done';
  if (isOwed) return 'refused';
  const isSkip = action.kind !== 'bulk' && state === 'refused' && SKIPS.includes(problem.code);
  return isSkip ? 'skipped' : 'refused';
}

export function joined(
  first: TraceRecord | null,
  second: TraceRecord | undefined,
): TraceRecord | null {
  if (!first || !second) return first ?? second ?? null;
  return { steps: [...first.steps, ...second.steps], omitted: first.omitted + second.omitted };
}

/** A bulk action's user gets the list of refusals. Any other has nobody watching, and so fails. */
async function errorOf(
  { sql }: Transaction,
  sweep: Sweep,
  { progress }: Standing,
): Promise<Problem | null> {
  if (sweep.action.kind === 'bulk' || progress.refused === 0) return null;
  const [first] = await refusalsOf(sql, sweep.run.id, 0, 1);
  if (!first || progress.refused === 1) return first?.problem ?? null;
  const message = `It failed on ${progress.refused} documents. The first: ${first.problem.message}`;
  return { ...first.problem, message };
}
