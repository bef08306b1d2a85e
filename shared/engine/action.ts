import type { Action } from '../model/app';
import type { Document, Json } from '../model/document';
import { Refusal, type Problem } from '../model/problem';
import type { Context } from './context';
import { refuseGaps } from './files';
import { unmetCondition } from './offers';
import { refreshDependents, save, stage, withStatus, withValues } from './save';

export function contextFor(
  outer: Context,
  action: Action,
  document: Document,
  event?: Json,
): Context {
  const authority = outer.run.runAs(action.runAs);
  const { timezone } = action;
  return outer.within(action.label, { document, event, timezone, authority, user: authority });
}

/** Carries an inner action's end out through the Run Action rule that started it. */
export class ActionEnded extends Refusal {
  constructor(
    { code, message, ...more }: Problem,
    /** Set if its rules ran. Its error status then stands, unless the outer action has its own. */
    readonly failed?: { readonly document: string; readonly errorStatus?: string },
  ) {
    super(code, message, more);
  }
}

/**
 * Checks an action's condition, runs its rules and makes its transition. A refusal is thrown, and
 * nothing is to stand. A failure is returned, with the buffer holding what stands despite it.
 * `start` is the savepoint from before the form's edits.
 */
export async function perform(
  context: Context,
  action: Action,
  start: number,
): Promise<Problem | undefined> {
  const { run } = context;
  const { id } = context.document;
  const unmet = await unmetCondition(context, action);
  if (unmet) throw Refusal.of(unmet);
  if (action.needsFiles) await refuseGaps(context, context.document);
  try {
    const isComplete = await context.runTree(action.rules);
    const document = run.workspace.peek(id);
    if (document && isComplete && action.to) await stage(run, withStatus(run, document, action.to));
    await save(context, id);
    if (isComplete) await announceSuccess(context, action);
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal) || isNoFailure(context, action, error)) throw error;
    if (action.transactional) run.workspace.rollBack(start);
    else await keepWhatRulesSet(context, id);

    const inner = error instanceof ActionEnded && error.failed?.document === id;
    await forceStatus(
      context,
      id,
      action.errorStatus ?? (inner ? error.failed?.errorStatus : undefined),
    );
    const { problem } = error;
    return problem.code === 'vetoed' ? problem : { ...problem, code: 'failed' };
  }
}

async function announceSuccess(context: Context, action: Action): Promise<void> {
  if (!action.success && action.successMessage === undefined) return;
  const message = await context.render(action.successMessage ?? '');
  const text = message || `${action.label}: done.`;
  context.run.messages.push({ kind: 'notification', level: 'success', message: text });
}

/** An unanswered question, a file on its way, a half-filled form or an inner action that never began. */
function isNoFailure(context: Context, action: Action, error: Refusal): boolean {
  const { code, field = '' } = error.problem;
  if (context.run.hasReachedOut) return false;
  if (code === 'unconfirmed' || code === 'pending_files') return true;
  if (error instanceof ActionEnded) {
    return !error.failed && action.transactional && !action.errorStatus;
  }
  const isOwnField = context.run.typeOf(context.document).paths.has(field);
  const isUsersValue = isOwnField && context.assigned[field] === undefined;
  return code === 'invalid' && action.kind === 'user' && isUsersValue;
}

/** Form edits that no Save Document has saved are not the rules' writes: they go to the inbox. */
export async function keepWhatRulesSet(context: Context, id: string): Promise<void> {
  const { workspace } = context.run;
  const saved = workspace.saved(id);
  workspace.put(id, saved);
  if (!saved) return;
  const savepoint = workspace.savepoint();
  await stage(context.run, withValues(saved, context.assigned));
  if (!(await succeeds(() => save(context, id)))) workspace.rollBack(savepoint);
}

/** Neither a veto nor validation can stop the move to an error status. */
async function forceStatus(context: Context, id: string, status?: string): Promise<void> {
  const { run } = context;
  const before = run.workspace.saved(id);
  if (!before || !status) return;
  const after = await stage(run, withStatus(run, before, status));
  if (await succeeds(() => save(context, id))) return;
  run.workspace.markSaved(id);
  await succeeds(() => refreshDependents(context, before, after));
}

async function succeeds(work: () => Promise<void>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
