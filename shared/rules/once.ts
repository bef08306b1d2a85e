import type { Rule } from './rule';

// The rules that act once for a whole bulk action, and not once for each of its documents.

export interface ExportSettings {
  readonly format: 'xlsx' | 'csv';
}

export interface ImportSettings {
  readonly type?: string;
  readonly key?: string;
  readonly field?: string;
}

interface WithRules {
  readonly rules: readonly Rule[];
}

export function onceRulesOf({ rules }: WithRules): Rule[] {
  const names = ['exportDocuments', 'importDocuments'];
  return rules.filter(({ rule, disabled }) => names.includes(rule) && !disabled);
}

export function exportRuleOf(action: WithRules): ExportSettings | undefined {
  const found = onceRulesOf(action).find(({ rule }) => rule === 'exportDocuments');
  return found as ExportSettings | undefined;
}

export function importRuleOf(action: WithRules): ImportSettings | undefined {
  const found = onceRulesOf(action).find(({ rule }) => rule === 'importDocuments');
  return found as ImportSettings | undefined;
}

/** Whether whoever starts the action must supply a file. */
export function takesFile(action: WithRules): boolean {
  const rule = importRuleOf(action);
  return rule !== undefined && rule.field === undefined;
}
