import type { Root } from '../expressions/check';
import type { DocumentType } from '../model/app';
import type { ActionDefinition } from '../model/app-file';
import { checkRules, PLACES, surroundingsOf, type Tree } from './check-rules';
import { checkSchedule } from './check-schedule';
import type { Checker, Surroundings } from './checker';

export function checkWorkflow(type: DocumentType, outer: Checker): void {
  const { statuses, actions, triggers } = type.definition;
  const replaced = new Set<string>();
  outer.each('statuses', statuses, (status, checker) => {
    for (const name of status.replaces) {
      if (type.statuses.has(name)) checker.at('replaces').report(`"${name}" is still a status`);
      if (replaced.has(name)) checker.at('replaces').report(`"${name}" is replaced twice`);
      replaced.add(name);
    }
  });
  outer.each('actions', actions, (action, checker) => checkAction(type, action, checker));
  outer.each('triggers', triggers, (trigger, checker) => {
    checker.at('fields').knowsAll('field', trigger.fields, [...type.fields.keys(), 'status']);
    if (trigger.vetoable && !trigger.transactional) {
      checker.at('transactional').reportStray('A vetoable trigger is always transactional');
    }
    checker.at('condition').expression(trigger.condition, aroundChange(type), 'boolean');
    checkRules(
      trigger.rules,
      { place: trigger.vetoable ? 'vetoable' : 'queued', type },
      checker.at('rules'),
    );
  });
}

/** What a trigger's condition can read. It comes before any variable, and may go to devices. */
export function aroundChange(type: DocumentType | undefined): Surroundings {
  return { type, roots: new Set(PLACES.vetoable.roots) };
}

function checkFrom(type: DocumentType, { kind, from }: ActionDefinition, checker: Checker): void {
  const sources = Object.entries(from ?? {});
  const isStartedByUser = kind === 'user' || kind === 'bulk';
  if (sources.length === 0 && (isStartedByUser || from)) {
    checker.report('An action needs a status to start from');
  }
  for (const [status, groups] of sources) {
    const here = checker.at(status);
    here.knows('status', status, type.statuses.keys());
    if (kind === 'user') here.knowsAll('access group', groups, type.accessGroups.keys());
    if (kind === 'bulk') here.knowsAll('user group', groups, checker.app.definition.userGroups);
    if (!isStartedByUser && groups.length > 0) here.report(`No user starts ${PLACES[kind].label}`);
  }
}

/** What starts an action depends on its kind, and a setting of another kind would do nothing. */
function checkStart(type: DocumentType, action: ActionDefinition, checker: Checker): void {
  const { kind } = action;
  const needs = { schedule: kind === 'scheduled', eventType: kind === 'event' };
  for (const key of ['schedule', 'eventType'] as const) {
    if (needs[key] === (action[key] !== undefined)) continue;
    if (needs[key]) checker.at(key).report(`This is needed in ${PLACES[kind].label}`);
    else checker.at(key).reportStray(`This is not used in ${PLACES[kind].label}`);
  }
  checkSchedule(action.schedule, checker.at('schedule'), type);
  if (!action.active && !needs.schedule && !needs.eventType) {
    checker.at('active').reportStray('Only a scheduled or event action can be inactive');
  }
  if (action.hidden && kind !== 'user') {
    checker.at('hidden').reportStray('Only a user action can be hidden');
  }
  if (kind === 'user' && action.filter !== undefined) {
    checker.at('filter').reportStray('A user action has a condition instead');
  }
  checker.at('filter').filter(action.filter, type, filterSurroundings(kind));
}

export function filterSurroundings(kind: ActionDefinition['kind']): Surroundings {
  const roots: Root[] = kind === 'event' ? ['F', 'EVENT', 'USER', 'CLOCK'] : ['USER', 'CLOCK'];
  return { roots: new Set(roots) };
}

function checkAction(type: DocumentType, action: ActionDefinition, checker: Checker): void {
  checkFrom(type, action, checker.at('from'));
  checkStart(type, action, checker);
  checker.at('to').knows('status', action.to, type.statuses.keys());
  checker.at('errorStatus').knows('status', action.errorStatus, type.statuses.keys());
  checker.at('ignoreChanges').knowsAll('field', action.ignoreChanges, type.paths.keys());

  const tree: Tree = { place: action.kind, type };
  const around = surroundingsOf(tree);
  checker.at('condition').expression(action.condition, around, 'boolean');
  checker.at('conditionMessage').template(action.conditionMessage, around);
  checker.at('successMessage').template(action.successMessage, around);
  checkRules(action.rules, tree, checker.at('rules'));
}
