import { isGranted, type Rights } from '../access/rights';
import { statusLabel, type Action } from '../model/app';
import type { Document } from '../model/document';
import { Refusal, type Problem } from '../model/problem';
import { Context } from './context';
import type { Run } from './run';
import { refreshDependents, stage, withStatus, withValues } from './save';

/** Why this user cannot start an action in the document's status, if that is so. */
export function barrierTo(
  run: Run,
  action: Action,
  document: Document,
  rights: Rights,
): Problem | undefined {
  const status = statusLabel(run.typeOf(document), document.status);
  if (!action.from?.[document.status]) {
    return { code: 'wrong_status', message: `${action.label} is not possible in ${status}.` };
  }
  if (run.origin.user.admin || isGranted(action, document.status, rights)) return undefined;
  return { code: 'forbidden', message: `You may not use ${action.label} in ${status}.` };
}

export function contextFor(run: Run, action: Action, document: Document): Context {
  return new Context(run, { document }, [action.label]);
}

export async function unmetCondition(
  context: Context,
  action: Action,
): Promise<Problem | undefined> {
  if (action.condition === undefined || (await context.test(action.condition))) return undefined;
  const message = action.conditionMessage
    ? await context.render(action.conditionMessage)
    : `The condition of ${action.label} is not met.`;
  return { code: 'condition', message };
}

/**
 * Runs an action's rules and makes its transition. A refusal is thrown, and nothing of the run
 * stands. A failure is returned, with the buffer holding what stands despite it.
 */
export async function perform(context: Context, action: Action): Promise<Problem | undefined> {
  const { run } = context;
  const { id } = context.document;
  try {
    const isComplete = await context.runTree(action.rules);
    const document = run.workspace.peek(id);
    if (document && isComplete && action.to) await stage(run, withStatus(run, document, action.to));
    await context.save(id);
    if (isComplete) await announceSuccess(context, action);
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal) || isUsersToMend(context, error.problem)) throw error;
    await settleFailure(context, action);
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

/** An unanswered question or a half-filled form is no failure of the action. */
function isUsersToMend(context: Context, { code, field = '' }: Problem): boolean {
  if (code === 'unconfirmed') return true;
  const isOwnField = context.run.typeOf(context.document).paths.has(field);
  return code === 'invalid' && isOwnField && context.assigned[field] === undefined;
}

async function settleFailure(context: Context, action: Action): Promise<void> {
  const { run } = context;
  const { id } = context.document;
  if (action.transactional) run.workspace.rollBack(0);
  else await keepWhatRulesSet(context, id);

  const before = run.workspace.saved(id);
  if (!before || !action.errorStatus) return;
  const after = await stage(run, withStatus(run, before, action.errorStatus));
  if (await succeeds(() => context.save(id))) return;
  // Neither a veto nor validation can stop the move to an error status.
  run.workspace.markSaved(id);
  await succeeds(() => refreshDependents(context, before, after));
}

/** Form edits that no Save Document has saved are not the rules' writes: they go to the inbox. */
async function keepWhatRulesSet(context: Context, id: string): Promise<void> {
  const { workspace } = context.run;
  const saved = workspace.saved(id);
  workspace.put(id, saved);
  if (!saved) return;
  const savepoint = workspace.savepoint();
  await stage(context.run, withValues(saved, context.assigned));
  if (!(await succeeds(() => context.save(id)))) workspace.rollBack(savepoint);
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
