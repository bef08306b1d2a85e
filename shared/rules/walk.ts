import type { App } from '../model/app';
import { settingsOf } from '../model/settings';
import { ruleNamed } from './registry';
import type { Rule } from './rule';

/** Every rule that can run, nested and named ones included. */
export function rulesIn(app: App, rules: readonly Rule[], named = new Set<unknown>()): Rule[] {
  return rules.flatMap((rule) => {
    if (rule.disabled) return [];
    const inner = settingsOf(ruleNamed(rule.rule).schema, rule).flatMap(({ role, holder, key }) => {
      if (role === 'rules') return holder[key] as Rule[];
      if (role !== 'namedRule' || named.has(holder[key])) return [];
      named.add(holder[key]);
      return app.namedRules.get(String(holder[key]))?.rules ?? [];
    });
    return [rule, ...rulesIn(app, inner, named)];
  });
}
