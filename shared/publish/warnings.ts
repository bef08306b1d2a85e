import { holdsIn } from '../access/members';
import type { Action, App, DocumentType } from '../model/app';
import type { AccessGroup } from '../model/app-file';
import { titleFields } from '../model/titles';
import { rulesIn } from '../rules/walk';
import { loopsIn, typesCreatedByRules } from './loops';

/** Something that can be published, but is probably not what its author meant. */
export interface Warning {
  /** Lists and names, as in `['types', 'order', 'statuses', 'sent']`. */
  readonly address: readonly string[];
  /** The setting there that would mend it. */
  readonly key?: string;
  readonly message: string;
}

export function warningsIn(app: App): Warning[] {
  const created = typesCreatedByRules(app);
  const ofTypes = [...app.types.values()].flatMap((type) => [
    ...ofAccess(type, created.has(type.name)),
    ...ofTitle(type),
    ...ofStatuses(type),
    ...ofActions(app, type),
  ]);
  const ofLoops = loopsIn(app).map(({ address, labels }) => ({
    address,
    message: `This may set itself off again and again: ${labels.join(' → ')}`,
  }));
  return [...ofTypes, ...ofLoops];
}

function ofAccess(type: DocumentType, isCreatedByRule: boolean): Warning[] {
  const { accessGroups, create } = type.definition;
  const address = ['types', type.name];
  const warnings: Warning[] = [];
  if (!accessGroups.some(({ members, grants }) => members.length > 0 && grants.length > 0)) {
    const message = 'Only admins can see these documents. Give an access group members and rights';
    warnings.push({ address, key: 'accessGroups', message });
  }
  if (create.length === 0 && !isCreatedByRule) {
    warnings.push({ address, key: 'create', message: 'Only admins can create these documents' });
  }
  return warnings;
}

function ofTitle(type: DocumentType): Warning[] {
  if (type.fields.size === 0 || titleFields(type).length > 0) return [];
  const message = 'These documents will all show as untitled. Choose the fields that name one';
  return [{ address: ['types', type.name], key: 'title', message }];
}

function ofStatuses(type: DocumentType): Warning[] {
  const reached = new Set([type.initialStatus]);
  // A set's loop also visits what is added on the way.
  for (const status of reached) {
    for (const { from, to, errorStatus } of type.actions.values()) {
      if (from && !Object.hasOwn(from, status)) continue;
      for (const next of [to, errorStatus]) if (next) reached.add(next);
    }
  }
  return [...type.statuses.values()]
    .filter(({ name }) => !reached.has(name))
    .map(({ name, label }) => ({
      address: ['types', type.name, 'statuses', name],
      message: `No chain of actions leads a new document to ${label}`,
    }));
}

function ofActions(app: App, type: DocumentType): Warning[] {
  const peopled = peopledGroups(app, type);
  return [...type.actions.values()]
    .filter(
      ({ kind, from = {} }) => ['user', 'bulk'].includes(kind) && Object.keys(from).length > 0,
    )
    .filter((action) => !mayBeRun(peopled, action))
    .map(({ name, label }) => ({
      address: ['types', type.name, 'actions', name],
      message: `Only admins can use ${label}. Allow a group whose members see the document`,
    }));
}

/** The access groups that have members, or that a rule puts visitors in. */
function peopledGroups(app: App, type: DocumentType): AccessGroup[] {
  const visited = [...type.actions.values(), ...type.triggers]
    .flatMap(({ rules }) => rulesIn(app, rules))
    .flatMap((rule) => (rule.rule === 'addVisitor' ? rule.accessGroups : []));
  return type.definition.accessGroups.filter(
    (it) => it.members.length > 0 || visited.includes(it.name),
  );
}

function mayBeRun(peopled: readonly AccessGroup[], { kind, from = {} }: Action): boolean {
  return Object.entries(from).some(([status, groups]) => {
    const isSeen = peopled.some(({ grants }) => grants.some((grant) => holdsIn(grant, status)));
    const hasSomeone = (name: string): boolean =>
      kind === 'bulk' || peopled.some((group) => group.name === name);
    return isSeen && groups.some(hasSomeone);
  });
}
