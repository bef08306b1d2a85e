import type { JsonObject } from '#shared/draft/cells';
import { textAt } from '#shared/draft/read';
import { ruleTypes } from '#shared/rules/registry';
import { commonSettings, type Place, type RuleType } from '#shared/rules/rule';
import { childrenOf } from '../nodes';
import { controlsOf, type Control } from './controls';

const CONTROLS = new Map([...ruleTypes].map(([name, { schema }]) => [name, controlsOf(schema)]));

/** Undefined for a rule that this version of Docket does not have. */
export function typeOf(rule: JsonObject): RuleType | undefined {
  return ruleTypes.get(textAt(rule, 'rule'));
}

/** Without the settings that every rule has. */
export function ownControls(rule: JsonObject): Control[] {
  return CONTROLS.get(textAt(rule, 'rule'))?.filter(({ key }) => !(key in commonSettings)) ?? [];
}

/** Whether a rule, and each one inside it, may stand in this place. */
export function canRun(rule: JsonObject, place: Place): boolean {
  if (rule.disabled) return true;
  const isAllowed = typeOf(rule)?.places?.includes(place) ?? true;
  return isAllowed && childrenOf(rule).every((inner) => canRun(inner, place));
}

/** What a new rule starts with. Its needed settings stay out, so that each shows as a fault. */
export function blankRule(name: string): JsonObject {
  const rule: JsonObject = { rule: name };
  for (const { key, kind, inner } of ownControls(rule)) {
    if (kind === 'script') rule[key] = '';
    if (inner.some((it) => it.kind === 'rules')) rule[key] = [{}];
  }
  return rule;
}
