import { isGranted, type Rights } from '../access/rights';
import { compileExpression } from '../expressions/compile';
import type { Scope } from '../expressions/scope';
import { compileTemplate } from '../expressions/template';
import { isTrue } from '../expressions/values';
import { statusLabel, type Action } from '../model/app';
import type { Document } from '../model/document';
import { Refusal, type Problem } from '../model/problem';
import type { User } from '../model/user';
import { Unknowable } from './host';
import type { Run } from './run';

export interface ActionOffer {
  readonly action: Action;
  /** Why the action cannot be used right now. */
  readonly problem?: Problem;
}

/** A document, and a user's rights on it. */
export interface Target {
  readonly document: Document;
  readonly rights: Rights;
}

/** As much of the interpreter as a condition needs. A form opens without the rest. */
interface Evaluator {
  test(source: string): Promise<boolean>;
  render(source: string): Promise<string>;
}

/** The user actions that start from the document's status. */
export async function offersOn(run: Run, target: Target): Promise<ActionOffer[]> {
  const { document } = target;
  const offers: ActionOffer[] = [];
  for (const action of run.typeOf(document).actions.values()) {
    if (action.kind !== 'user' || !action.from?.[document.status]) continue;
    const barrier = barrierTo(run, run.origin.user, action, target);
    offers.push({ action, problem: barrier ?? (await knownObstacle(run, action, document)) });
  }
  return offers;
}

/** Why this user cannot start an action in the document's status, if that is so. */
export function barrierTo(
  run: Run,
  user: User,
  action: Action,
  { document, rights }: Target,
): Problem | undefined {
  const status = statusLabel(run.typeOf(document), document.status);
  if (action.from && !action.from[document.status]) {
    return { code: 'wrong_status', message: `${action.label} is not possible in ${status}.` };
  }
  if (user.admin || isGranted(action, document.status, user, rights)) return undefined;
  return { code: 'forbidden', message: `You may not use ${action.label} in ${status}.` };
}

export async function unmetCondition(
  evaluator: Evaluator,
  action: Action,
): Promise<Problem | undefined> {
  if (action.condition === undefined || (await evaluator.test(action.condition))) return undefined;
  const message = await evaluator.render(action.conditionMessage ?? '');
  return { code: 'condition', message: message || `The condition of ${action.label} is not met.` };
}

async function knownObstacle(
  run: Run,
  action: Action,
  document: Document,
): Promise<Problem | undefined> {
  try {
    return await unmetCondition(evaluatorFor(run, action, document), action);
  } catch (error) {
    if (error instanceof Unknowable) return undefined;
    if (error instanceof Refusal) return error.problem;
    throw error;
  }
}

function evaluatorFor(run: Run, action: Action, document: Document): Evaluator {
  const user = run.runAs(action.runAs) ?? run.origin.user;
  const roots = { document, user, timezone: action.timezone ?? run.timezone, variables: new Map() };
  const compute = <T>(work: (scope: Scope) => T): Promise<T> =>
    run.compute(work, roots, 'A condition');
  return {
    test: (source) => compute((scope) => isTrue(compileExpression(source).evaluate(scope))),
    render: (source) => compute((scope) => compileTemplate(source).render(scope)),
  };
}
