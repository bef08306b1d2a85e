import { isDerived } from '../fields/field';
import type { Action, App, DocumentType } from '../model/app';
import type { Document } from '../model/document';
import { oncePer } from '../model/once-per';
import type { User } from '../model/user';
import { covers, pathsViewed, seesThrough } from './grants';
import { holdsIn, isMember } from './members';

/** What one user may do with one document. */
export interface Rights {
  /** The access groups that the user is in. Being an admin adds none. */
  readonly groups: ReadonlySet<string>;
  readonly view: ReadonlySet<string>;
  /** `items` here is the right to add, remove and move lines. */
  readonly edit: ReadonlySet<string>;
  readonly delete: boolean;
  /** Equal for two rights on a type exactly if they show the same paths. */
  readonly viewKey: string;
}

/** Few users differ in what they hold, so rights are worked out once for each combination. */
const knownFor = oncePer<DocumentType, Map<string, Rights | undefined>>(() => new Map());

/** Undefined if the user may not see the document at all. */
export function rightsOn(app: App, user: User, document: Document): Rights | undefined {
  const type = app.types.get(document.type);
  if (!type) return undefined;
  const groups: string[] = [];
  for (const group of type.definition.accessGroups) {
    if (isMember(user, group, document)) groups.push(group.name);
  }

  const cache = knownFor(type);
  const key = `${document.status}/${groups.join()}/${user.admin}/${keyOfUser(type, user)}`;
  if (!cache.has(key)) cache.set(key, workOut(app, type, user, groups, document.status));
  return cache.get(key);
}

/** Only a formula that reads another document makes rights depend on who exactly is asking. */
function keyOfUser(type: DocumentType, user: User): string {
  const readsOutside = type.formulas.some(({ reads }) => reads.some((read) => read.through[0]));
  return readsOutside ? `${user.username}/${user.groups.join()}` : '';
}

function workOut(
  app: App,
  type: DocumentType,
  user: User,
  groups: readonly string[],
  status: string,
): Rights | undefined {
  const grants = groups
    .flatMap((name) => type.accessGroups.get(name)?.grants ?? [])
    .filter((grant) => holdsIn(grant, status));
  if (grants.length === 0 && !user.admin) return undefined;

  const view = user.admin
    ? new Set(type.paths.keys())
    : pathsViewed(type, grants, seesThrough(app, type, user));
  const editable = [...type.paths.values()]
    .filter((field) => !isDerived(field))
    .filter((field) => user.admin || grants.some((grant) => covers(grant, grant.edit, field)));
  return {
    groups: new Set(groups),
    view,
    edit: new Set(editable.map((field) => field.path)),
    delete: user.admin || grants.some((grant) => grant.delete),
    viewKey: [...view].sort().join(),
  };
}

export function mayCreate(type: DocumentType, user: User): boolean {
  return user.admin || type.definition.create.some((group) => user.groups.includes(group));
}

/** The connection from `status` names access groups for a user action, user groups for a bulk one. */
export function isGranted(action: Action, status: string, user: User, rights: Rights): boolean {
  const isIn = (group: string): boolean =>
    action.kind === 'bulk' ? user.groups.includes(group) : rights.groups.has(group);
  return action.from?.[status]?.some(isIn) ?? false;
}
