import * as z from 'zod';
import { MAX_RULE_NESTING } from '../model/limits';
import { roleOf } from '../model/settings';
import { confirmDialog } from './confirm-dialog';
import { createDocument } from './create-document';
import { deleteDocument } from './delete-document';
import { deleteDocuments } from './delete-documents';
import { goToUrl } from './go-to-url';
import { ifRule } from './if';
import { query } from './query';
import type { Rule, RuleType } from './rule';
import { saveDocument } from './save-document';
import { setField } from './set-field';
import { setVariable } from './set-variable';
import { showNotification } from './show-notification';
import { terminate } from './terminate';
import { updateDocuments } from './update-documents';
import { veto } from './veto';

/** Every rule, under its name in the app file. A new rule is added here. */
export const ruleTypes: ReadonlyMap<string, RuleType> = new Map(
  Object.entries({
    saveDocument,
    deleteDocument,
    setField,
    createDocument,
    updateDocuments,
    deleteDocuments,
    query,
    setVariable,
    if: ifRule,
    terminate,
    veto,
    showNotification,
    confirmDialog,
    goToUrl,
  }),
);

export function ruleNamed(name: string): RuleType {
  const type = ruleTypes.get(name);
  if (!type) throw new Error(`There is no rule named "${name}".`);
  return type;
}

type Path = PropertyKey[];
type Report = (path: Path, message: string) => void;

const named = z.looseObject({ rule: z.enum([...ruleTypes.keys()]) });

function parseRules(inputs: unknown[], path: Path, depth: number, report: Report): Rule[] {
  if (depth > MAX_RULE_NESTING && inputs.length > 0) {
    report(path, `Rules may be nested at most ${MAX_RULE_NESTING} deep`);
    return [];
  }
  return inputs.flatMap((input, index) => parseRule(input, [...path, index], depth, report) ?? []);
}

function parseRule(input: unknown, path: Path, depth: number, report: Report): Rule | undefined {
  const head = named.safeParse(input);
  const schema = head.success ? ruleNamed(head.data.rule).schema : named;
  const { data, error } = schema.safeParse(input);
  for (const issue of error?.issues ?? []) report([...path, ...issue.path], issue.message);
  if (!data) return undefined;

  const rule: Record<string, unknown> = data;
  for (const [key, setting] of Object.entries(schema.shape)) {
    if (roleOf(setting) !== 'rules') continue;
    rule[key] = parseRules(rule[key] as unknown[], [...path, key], depth + 1, report);
  }
  return rule as Rule;
}

export const ruleTree = z
  .array(z.unknown())
  .default([])
  .transform((inputs, context) =>
    parseRules(inputs, [], 1, (path, message) => {
      context.issues.push({ code: 'custom', path, message, input: inputs });
    }),
  );
