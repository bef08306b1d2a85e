import { hash } from 'node:crypto';
import { executeAction } from '#shared/engine/automation';
import type { Outcome } from '#shared/engine/outcome';
import type { Origin } from '#shared/engine/run';
import type { TraceRecord } from '#shared/engine/trace';
import { matcher } from '#shared/filters/match';
import { Refusal, type Problem } from '#shared/model/problem';
import type { Progress } from '#shared/model/run';
import type { ActionTask } from '#shared/model/task';
import { tryLocked, type Plan } from '../commit/committer';
import type { Config } from '../commit/config';
import { queuedOf } from '../commit/enqueue';
import { hostOn } from '../commit/host';
import { planOutcome } from '../commit/outcomes';
import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { countByStatus } from '../store/queries';
import { addRefusal, refusalsOf } from '../store/run-refusals';
import { updateRun, type RunRecord } from '../store/runs';
import { originOf, outside, type Runner } from './runner';
import { nextIds, selectionOf, type Selection } from './selection';
import { finishRun } from './transitions';

const TRACED_DOCUMENTS = 3;
const TRACED_REFUSALS = 100;

/** For a scheduled or event action, these mean only that a document is not one of its own. */
const SKIPS: readonly Problem['code'][] = ['not_found', 'wrong_status', 'condition'];

interface Sweep extends Selection {
  readonly core: Core;
  readonly run: RunRecord;
  readonly task: ActionTask;
  readonly origin: Origin;
  readonly applies: ReturnType<typeof matcher>;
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
  const startedAt = run.startedAt ?? new Date(core.now()).toISOString();
  const sweep = sweepOf(core, transaction.config, run, startedAt);
  let standing: Standing = {
    progress: run.progress ?? (await start(transaction, sweep)),
    trace: run.trace,
  };

  for (;;) {
    const { ids, isLast } = await nextIds(sql, sweep.task, sweep, standing.progress.after);
    for (const id of ids) {
      const before = standing;
      const done = await tryLocked(transaction, planDocument(sweep, id, before));
      standing = done?.value ?? before;
      const isFinal = isLast && id === ids.at(-1);
      if (done && (isFinal || performance.now() < deadline)) continue;
      await updateRun(sql, run.id, { ...standing, startedAt });
      return done ? 'more' : outside(core, run, planAlone(core, run, startedAt, id, before));
    }
    if (isLast) break;
  }
  const progress = { ...standing.progress, after: undefined };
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
  return { ...selection, core, run, task, origin, applies: matcher(selection.own) };
}

async function start({ sql }: Transaction, { action, task, whole }: Sweep): Promise<Progress> {
  const progress = { done: 0, refused: 0, skipped: 0 };
  if (action.kind !== 'bulk') return progress;
  if (task.ids) return { ...progress, total: new Set(task.ids).size };
  const counts = [...(await countByStatus(sql, task.type, whole)).values()];
  return { ...progress, total: counts.reduce((sum, count) => sum + count, 0) };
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
    return async (transaction) => updateRun(transaction.sql, run.id, await write(transaction));
  };
}

function planDocument(sweep: Sweep, id: string, before: Standing): Plan<Standing> {
  const { core, run, task, action } = sweep;
  const family = run.id.slice(0, 24);
  const progress = { ...before.progress, after: id };
  // The ids of what this run creates start as its own does. It must not go on to those.
  if (id.startsWith(family)) return async () => async () => ({ ...before, progress });

  const origin = { ...sweep.origin, id: family + hash('sha1', run.id + id).slice(0, 16) };
  return async (view) => {
    const host = hostOn(view, core, { id: origin.id, root: run.root, isTraced: true });
    const executed = await executeAction(
      { task, action, id, applies: sweep.applies },
      origin,
      host,
    );
    const author = { user: origin.user.username, cause: action.label, action: action.name };
    const { outcome, write } = await planOutcome(host, executed, author);
    const result = resultOf(sweep, outcome);
    const isTraced = result !== 'skipped' && progress.done + progress.refused < TRACED_DOCUMENTS;

    return async (transaction) => {
      await write(transaction);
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

function resultOf({ action }: Sweep, { state, problem }: Outcome): 'done' | 'refused' | 'skipped' {
  if (!problem) return 'done';
  const isSkip = action.kind !== 'bulk' && state === 'refused' && SKIPS.includes(problem.code);
  return isSkip ? 'skipped' : 'refused';
}

function joined(first: TraceRecord | null, second: TraceRecord | undefined): TraceRecord | null {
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
