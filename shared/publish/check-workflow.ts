import type { DocumentType } from '../model/app';
import type { ActionDefinition } from '../model/app-file';
import { checkRules, surroundingsOf, type Tree } from './check-rules';
import type { Checker } from './checker';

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
    checkRules(trigger.rules, { place: 'vetoable', type }, checker.at('rules'));
  });
}

function checkAction(type: DocumentType, action: ActionDefinition, checker: Checker): void {
  const sources = Object.entries(action.from ?? {});
  if (sources.length === 0) checker.at('from').report('An action needs a status to start from');
  for (const [status, groups] of sources) {
    checker.at('from', status).knows('status', status, type.statuses.keys());
    checker.at('from', status).knowsAll('access group', groups, type.accessGroups.keys());
  }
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
