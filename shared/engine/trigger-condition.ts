import { compileExpression } from '../expressions/compile';
import type { Scope } from '../expressions/scope';
import { isTrue } from '../expressions/values';
import type { Trigger } from '../model/app';
import type { Roots, Run } from './run';

/** A change, as a trigger's condition reads it. */
export type Occasion = Required<Pick<Roots, 'document' | 'change' | 'user'>>;

/** Refuses if the condition cannot be worked out, which must never pass for false. */
export async function meetsCondition(
  run: Run,
  { condition, label }: Trigger,
  occasion: Occasion,
): Promise<boolean> {
  if (condition === undefined) return true;
  const test = (scope: Scope): boolean => isTrue(compileExpression(condition).evaluate(scope));
  return run.compute(test, occasion, `The condition of "${label}"`);
}

/** Whether its condition keeps a trigger from running here. The trace then says so. */
export async function isSkipped(run: Run, trigger: Trigger, occasion: Occasion): Promise<boolean> {
  if (await meetsCondition(run, trigger, occasion)) return false;
  const { trace } = run;
  await trace?.step(trigger.label, undefined, async () => trace.skip('Its condition is not met.'));
  return true;
}
