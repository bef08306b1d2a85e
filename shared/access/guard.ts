import {
  ALL,
  and,
  equals,
  mapOperands,
  NONE,
  oneOf,
  or,
  type Filter,
  type Operand,
  type Sort,
} from '../filters/filter';
import type { App, DocumentType } from '../model/app';
import type { User } from '../model/user';
import { seesThrough, visibilityByPath, type HeldGrant } from './grants';
import { parseMember, principalsOfUser } from './members';

/** Confines a user's queries to what that user may see. A hidden value counts as empty (G6). */
export interface Guard {
  filter(filter: Filter): Filter;
  sort(sort: Sort): Sort;
}

const UNGUARDED: Guard = { filter: (filter) => filter, sort: (sort) => sort };

export function guardFor(app: App, type: DocumentType, user: User): Guard {
  if (user.admin) return UNGUARDED;
  const held = grantsHeld(type, user);
  const visible = or(...held.map(({ on }) => on));
  const visibility = visibilityByPath(type, held, seesThrough(app, type, user));

  const guard = (operand: Operand): Operand => {
    if (!type.fields.has(operand.field)) return operand;
    const when = visibility.get(operand.field) ?? NONE;
    // A guard that says no more than `visible` would only keep an index from being used.
    const isImplied = when === ALL || JSON.stringify(when) === JSON.stringify(visible);
    return isImplied ? operand : { ...operand, when };
  };
  return {
    filter: (filter) => and(visible, mapOperands(filter, guard)),
    sort: (sort) => ({ ...sort, by: guard(sort.by) }),
  };
}

/** The paths that a user may see on some document of a type. */
export function pathsEverViewed(app: App, type: DocumentType, user: User): Set<string> {
  const paths = [...type.paths.keys()];
  if (user.admin) return new Set(paths);
  const visibility = visibilityByPath(type, grantsHeld(type, user), seesThrough(app, type, user));
  return new Set(paths.filter((path) => (visibility.get(path) ?? NONE) !== NONE));
}

function grantsHeld(type: DocumentType, user: User): HeldGrant[] {
  return type.definition.accessGroups.flatMap((group) => {
    const membership = or(...group.members.map((member) => whereMember(member, user)));
    return group.grants.map((grant) => {
      const status = grant.statuses && oneOf({ field: 'status', kind: 'text' }, grant.statuses);
      return { grant, on: and(membership, status ?? ALL) };
    });
  });
}

function whereMember(member: string, user: User): Filter {
  const principals = principalsOfUser(user);
  const parsed = parseMember(member);
  switch (parsed?.kind) {
    case 'creator':
      return equals({ field: '_createdBy', kind: 'text' }, user.username);
    case 'field':
      return equals({ field: parsed.field, kind: 'text' }, user.username);
    case 'related':
      return { op: 'member', member, principals: [...principals] };
    default:
      return principals.has(member) ? ALL : NONE;
  }
}
