import type { Root } from '../expressions/check';
import { ExpressionError } from '../expressions/errors';
import { isDerived, type Field } from '../fields/field';
import { parseSort } from '../filters/sort';
import type { DocumentType } from '../model/app';
import { roleOf, type Role } from '../model/settings';
import { ruleNamed } from '../rules/registry';
import type { Place, Rule } from '../rules/rule';
import { DOCUMENT_ROOTS, type Checker, type Surroundings } from './checker';

/** Where a tree of rules stands. */
export interface Tree {
  readonly place: Place;
  readonly type?: DocumentType;
}

const PLACES: Record<Place, { label: string; roots: readonly Root[] }> = {
  user: { label: 'a user action', roots: DOCUMENT_ROOTS },
  vetoable: {
    label: 'a vetoable trigger',
    roots: [...DOCUMENT_ROOTS, 'OLD', 'NEW', 'CRUD', 'AUDIT'],
  },
};

export function surroundingsOf({ place, type }: Tree): Surroundings {
  return { type, roots: new Set([...PLACES[place].roots, 'V', 'ITEM']) };
}

export function checkRules(rules: readonly Rule[], tree: Tree, outer: Checker): void {
  rules.forEach((rule, index) => {
    // A disabled rule is how an admin sets aside work that is not finished.
    if (rule.disabled) return;
    const checker = outer.at(index);
    const { label, places, schema } = ruleNamed(rule.rule);
    if (places && !places.includes(tree.place)) {
      checker.report(`${label} cannot run in ${PLACES[tree.place].label}`);
      return;
    }
    for (const [key, setting] of Object.entries(schema.shape)) {
      const role = roleOf(setting);
      if (role && rule[key] !== undefined) checkSetting(role, rule, key, tree, checker.at(key));
    }
  });
}

function checkSetting(role: Role, rule: Rule, key: string, tree: Tree, checker: Checker): void {
  const around = surroundingsOf(tree);
  const text = String(rule[key]);
  const target = checker.app.types.get(String(rule.type));
  switch (role) {
    case 'rules':
      return checkRules(rule[key] as Rule[], tree, checker);
    case 'condition':
      return checker.expression(text, around, 'boolean');
    case 'expression':
      return checker.expression(text, around, tree.type?.fields.get(String(rule.field))?.kind);
    case 'template':
      return checker.template(text, around);
    case 'type':
      checker.knows('type', text, checker.app.types.keys());
      return;
    case 'field':
      if (tree.type) settable(tree.type, text, checker);
      return;
    case 'filter':
      return target && checker.filter(text, target, around);
    case 'sort':
      return target && checkSort(text, target, checker);
    case 'assignments':
      return (
        target && checkAssignments(rule[key] as Record<string, string>, target, around, checker)
      );
  }
}

function settable(type: DocumentType, name: string, checker: Checker): Field | undefined {
  checker.knows('field', name, type.fields.keys());
  const field = type.fields.get(name);
  if (field && isDerived(field)) checker.report(`${field.label} is filled in automatically`);
  return field;
}

function checkAssignments(
  sources: Record<string, string>,
  target: DocumentType,
  around: Surroundings,
  checker: Checker,
): void {
  for (const [name, source] of Object.entries(sources)) {
    const field = settable(target, name, checker.at(name));
    checker.at(name).expression(source, around, field?.kind);
  }
}

function checkSort(source: string, type: DocumentType, checker: Checker): void {
  try {
    parseSort(source, type);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    checker.report(error.message);
  }
}
