import { NO_SERVER_PARTS } from '../model/app';
import type { AppDefinition, TypeDefinition } from '../model/app-file';
import { onceRulesOf } from '../rules/once';
import { mapNested, ON_SERVER, ruleNamed } from '../rules/registry';
import type { Rule } from '../rules/rule';

/**
 * The app as every signed-in user's device gets it: enough to show forms and predict user actions,
 * and nothing of the addresses, scripts, messages and automation that only the server needs (G6).
 */
export function deviceEdition(app: AppDefinition): AppDefinition {
  const { format, label, timezone, userGroups, reportStyle } = app;
  return {
    ...{ format, label, timezone, userGroups, reportStyle },
    types: app.types.map(typeForDevice),
    namedRules: app.namedRules.map((named) => ({ ...named, rules: rulesForDevice(named.rules) })),
    ...NO_SERVER_PARTS,
  };
}

function typeForDevice(type: TypeDefinition): TypeDefinition {
  const actions = type.actions
    .filter(({ kind }) => kind === 'user' || kind === 'bulk')
    .map((action) => ({
      ...action,
      rules:
        action.kind === 'user' ? rulesForDevice(action.rules) : rulesForDevice(onceRulesOf(action)),
    }));
  const triggers = type.triggers
    .filter(({ vetoable }) => vetoable)
    .map((trigger) => ({ ...trigger, rules: rulesForDevice(trigger.rules) }));
  return { ...type, actions, triggers };
}

function rulesForDevice(rules: readonly Rule[]): Rule[] {
  return rules.flatMap((rule) => {
    const treatment = ruleNamed(rule.rule).onDevice?.(rule);
    if (rule.disabled || treatment === 'skip') return [];
    if (treatment === 'stop') return { rule: ON_SERVER, when: rule.when };
    return mapNested({ ...rule, description: undefined }, rulesForDevice);
  });
}
