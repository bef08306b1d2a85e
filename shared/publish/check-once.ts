import { onceRulesOf } from '../rules/once';
import type { Rule } from '../rules/rule';
import type { Tree } from './check-rules';
import type { Checker } from './checker';

/** A rule that acts once for a whole run has no document by which anything could decide on it. */
export function checkOnce(rule: Rule, checker: Checker, { type }: Tree): void {
  const action = type?.definition.actions.find(({ rules }) => rules.includes(rule));
  if (!action) {
    return checker.report('This acts once for the whole action, so it cannot be in another rule');
  }
  if (rule.when !== undefined) {
    checker.at('when').report("This acts once for the whole action. Use the action's condition");
  }
  if (onceRulesOf(action).find((other) => other.rule === rule.rule) !== rule) {
    checker.report('An action can have this rule only once');
  }
}
