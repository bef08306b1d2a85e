import { NO_SERVER_PARTS } from '../model/app';
import type { AppDefinition, TypeDefinition } from '../model/app-file';
import { onceRulesOf } from '../rules/once';
import { mapNested, ON_SERVER, ruleNamed } from '../rules/registry';
import type { Rule } from '../rules/rule';

type Trim = (rules: readonly Rule[]) => Rule[];

/**
 * The app as every signed-in user's device gets it: enough to show forms and predict user actions,
 * and nothing of the addresses, scripts, messages and automation that only the server needs (G6).
 */
export function deviceEdition(app: AppDefinition): AppDefinition {
  const { format, label, timezone, userGroups, reportStyle } = app;
  const actions = app.types.flatMap((type) => type.actions);
  const hidden = new Set(actions.filter((it) => it.hidden).map(({ name }) => name));
  const trim: Trim = (rules) => rulesForDevice(rules, hidden);
  return {
    format,
    label,
    timezone,
    userGroups,
    reportStyle,
    types: app.types.map((type) => typeForDevice(type, trim)),
    namedRules: app.namedRules.map((named) => ({ ...named, rules: trim(named.rules) })),
    ...NO_SERVER_PARTS,
  };
}

function typeForDevice(type: TypeDefinition, trim: Trim): TypeDefinition {
  const actions = type.actions
    .filter(({ kind, hidden }) => (kind === 'user' && !hidden) || kind === 'bulk')
    .map((action) => ({
      ...action,
      rules: trim(action.kind === 'user' ? action.rules : onceRulesOf(action)),
    }));
  const triggers = type.triggers
    .filter(({ vetoable, active }) => vetoable && active)
    .map((trigger) => ({ ...trigger, rules: trim(trigger.rules) }))
    // With nothing to predict, even its condition is the server's alone.
    .filter(({ rules }) => rules.length > 0);
  return { ...type, actions, triggers };
}

/** A device does not get the `hidden` actions, so it cannot predict a rule that runs one. */
function rulesForDevice(rules: readonly Rule[], hidden: ReadonlySet<unknown>): Rule[] {
  return rules.flatMap((rule) => {
    const treatment = ruleNamed(rule.rule).onDevice?.(rule);
    if (rule.disabled || treatment === 'skip') return [];
    if (treatment === 'stop' || hidden.has(rule.action)) {
      return { rule: ON_SERVER, when: rule.when };
    }
    return mapNested({ ...rule, description: undefined }, (inner) => rulesForDevice(inner, hidden));
  });
}
