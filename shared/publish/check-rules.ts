import type { Root } from '../expressions/check';
import { ExpressionError } from '../expressions/errors';
import { isDerived, type Field } from '../fields/field';
import { parseSort } from '../filters/sort';
import type { DocumentType } from '../model/app';
import type { CrawlEvent } from '../model/job';
import { emailParts } from '../model/messages';
import { byName } from '../model/names';
import { settingsOf, type Setting } from '../model/settings';
import { reportNames } from '../reports/catalogue';
import { ruleNamed } from '../rules/registry';
import type { Place, Rule } from '../rules/rule';
import { DOCUMENT_ROOTS, type Checker, type Surroundings } from './checker';

/** Where a tree of rules stands. */
export interface Tree {
  readonly place: Place;
  readonly type?: DocumentType;
  /** In a pipeline. */
  readonly event?: CrawlEvent;
  /** While it is being checked: whether an earlier rule can do what no rollback undoes. */
  readonly hasReachedOut?: boolean;
}

/** How far the check of one tree has come. */
interface Walk extends Tree {
  /** The named rules that are being checked, outermost first. */
  readonly named: string[];
  hasReachedOut: boolean;
}

const CHANGE_ROOTS: readonly Root[] = [...DOCUMENT_ROOTS, 'OLD', 'NEW', 'CRUD', 'AUDIT'];

export const PLACES: Record<Place, { label: string; roots: readonly Root[] }> = {
  user: { label: 'a user action', roots: DOCUMENT_ROOTS },
  bulk: { label: 'a bulk action', roots: DOCUMENT_ROOTS },
  scheduled: { label: 'a scheduled action', roots: DOCUMENT_ROOTS },
  event: { label: 'an event action', roots: [...DOCUMENT_ROOTS, 'EVENT'] },
  vetoable: { label: 'a vetoable trigger', roots: CHANGE_ROOTS },
  queued: { label: 'a trigger that is not vetoable', roots: CHANGE_ROOTS },
  process: { label: 'a process', roots: ['USER', 'CLOCK'] },
  pipeline: { label: 'a pipeline', roots: ['USER', 'CLOCK', 'EVENT'] },
  identity: { label: "a pipeline's onIdentity", roots: ['USER', 'CLOCK', 'EVENT'] },
};

export function surroundingsOf({ place, type }: Tree): Surroundings {
  return { type, roots: new Set([...PLACES[place].roots, 'V', 'ITEM', 'SECRET']) };
}

export function checkRules(rules: readonly Rule[], tree: Tree, checker: Checker): void {
  walkRules(rules, { ...tree, named: [], hasReachedOut: false }, checker);
}

function walkRules(rules: readonly Rule[], walk: Walk, outer: Checker): void {
  rules.forEach((rule, index) => {
    // A disabled rule is how an admin sets aside work that is not finished.
    if (rule.disabled) return;
    const checker = outer.at(index);
    const type = ruleNamed(rule.rule);
    if (type.places && !type.places.includes(walk.place)) {
      checker.report(`${type.label} cannot run in ${PLACES[walk.place].label}`);
      return;
    }

    type.check?.(rule, checker, walk);
    walk.hasReachedOut ||= type.reachesOut === true;
    for (const setting of settingsOf(type.schema, rule)) {
      checkSetting(setting, rule, walk, checker.at(...setting.path));
    }
  });
}

function checkSetting(
  { role, holder, key }: Setting,
  rule: Rule,
  walk: Walk,
  checker: Checker,
): void {
  const around = surroundingsOf(walk);
  const text = String(holder[key]);
  const record = holder[key] as Record<string, string>;
  const target = checker.app.types.get(String(rule.type));
  switch (role) {
    case 'rules':
      return walkRules(holder[key] as Rule[], walk, checker);
    case 'condition':
      return checker.expression(text, around, 'boolean');
    case 'expression':
      return checker.expression(text, around, walk.type?.fields.get(String(rule.field))?.kind);
    case 'template':
      return checker.template(text, around);
    case 'expressions':
      return Object.keys(record).forEach((it) => checker.at(it).expression(record[it], around));
    case 'templates':
      return Object.keys(record).forEach((it) => checker.at(it).template(record[it], around));
    case 'type':
      return void checker.knows('type', text, checker.app.types.keys());
    case 'process':
      return void checker.knows('process', text, checker.app.processes.keys());
    case 'source':
      return void checker.knows('source', text, checker.app.sources.keys());
    case 'connection':
      return void checker.knows(
        'connection',
        text,
        byName(checker.app.definition.connections).keys(),
      );
    case 'namedRule':
      return checkNamedRule(text, walk, checker);
    case 'scriptName':
      return void checker.knows('script', text, checker.app.scripts.keys());
    case 'script':
      return checker.script(text);
    case 'emailTemplate':
      return checkEmailTemplate(text, around, checker);
    case 'report':
      return walk.type && void checker.knows('report', text, reportNames(walk.type));
    case 'userGroup':
      return void checker.knows('user group', text, checker.app.definition.userGroups);
    case 'accessGroups':
      return checker.knowsAll(
        'access group',
        holder[key] as string[],
        walk.type?.accessGroups.keys() ?? [],
      );
    case 'field':
      return walk.type && void settable(walk.type, text, checker);
    case 'filter':
      return target && checker.filter(text, target, around);
    case 'sort':
      return target && checkSort(text, target, checker);
    case 'assignments':
      return target && checkAssignments(record, target, around, checker);
  }
}

/** A named rule is checked at each use, since what it may read and do depends on where it runs. */
function checkNamedRule(name: string, walk: Walk, checker: Checker): void {
  const { namedRules } = checker.app;
  if (!checker.knows('named rule', name, namedRules.keys())) return;
  if (walk.named.includes(name)) return checker.report(`"${name}" uses itself`);
  if (!checker.spend()) return;

  const inner = checker.apart();
  walk.named.push(name);
  walkRules(namedRules.get(name)?.rules ?? [], walk, inner);
  walk.named.pop();
  const [fault] = inner.faults;
  if (fault) checker.report(`In the named rule "${name}": ${fault.message}`);
}

/** Checked at each use too, against the document that it is to speak of. */
function checkEmailTemplate(name: string, around: Surroundings, checker: Checker): void {
  const stored = byName(checker.app.definition.emailTemplates);
  if (!checker.knows('email template', name, stored.keys())) return;
  const inner = checker.apart();
  for (const { holder, key, path } of settingsOf(emailParts, { ...stored.get(name) })) {
    inner.at(...path).template(String(holder[key]), around);
  }
  for (const { path, message } of inner.faults) {
    checker.report(`In ${path.join('.')} of the email template "${name}": ${message}`);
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
