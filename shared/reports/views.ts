import { pathsViewed } from '../access/grants';
import { maskValues } from '../access/mask';
import { holdsIn, principalsOfMember } from '../access/members';
import { rightsOn } from '../access/rights';
import { typeNamed, type App, type DocumentType } from '../model/app';
import type { AccessGroup } from '../model/app-file';
import type { Document } from '../model/document';
import type { User } from '../model/user';
import type { Seen } from './reading';

type View = ReadonlySet<string>;

const STRANGER = 'user:';

/** What all of these users see of a document, within `bounds`. Undefined if one sees nothing. */
export function seenBy(
  app: App,
  users: readonly User[],
  document: Document | null | undefined,
  bounds: readonly View[] = [],
): Seen | undefined {
  if (!document || !app.types.has(document.type)) return undefined;
  const views = [...bounds];
  for (const user of users) {
    const rights = rightsOn(app, user, document);
    if (!rights) return undefined;
    views.push(rights.view);
  }
  const type = typeNamed(app, document.type);
  const view = new Set([...type.paths.keys()].filter((path) => views.every((it) => it.has(path))));
  return { document: { ...document, fields: maskValues(type, view, document.fields) }, view };
}

/** Those who can come to read a file, as far as their rights go. */
export interface Readers {
  /** What each of them sees of the document itself. */
  readonly views: readonly View[];
  /** Stand in for them before any other document. */
  readonly users: readonly User[];
}

/**
 * Those who see `field` in any status, since a file stays while its document moves on. With no
 * field, all who see the document.
 */
export function readersOf(
  app: App,
  document: Document,
  field: string | undefined,
  userNamed: (username: string) => User | undefined,
): Readers {
  const type = typeNamed(app, document.type);
  const visited = groupsForVisitors([type.definition, app.definition.namedRules]);
  const views: View[] = [];
  const principals = new Set<string>();
  for (const group of type.accessGroups.values()) {
    const reading = viewsOf(type, group).filter((view) => field === undefined || view.has(field));
    views.push(...reading);
    if (reading.length === 0) continue;
    if (visited.includes(group.name)) principals.add(STRANGER);
    for (const member of group.members) {
      const named = principalsOfMember(member, document);
      // A place that is empty now could go to anyone.
      for (const principal of named.length > 0 ? named : [STRANGER]) principals.add(principal);
    }
  }
  const users = [...principals].map((principal) => {
    const name = principal.slice(principal.indexOf(':') + 1);
    return principal.startsWith('group:') ? anyoneIn([name]) : (userNamed(name) ?? anyoneIn([]));
  });
  return { views, users };
}

/** A visitor sees one document, and nothing that it refers to. */
function groupsForVisitors(part: unknown): string[] {
  if (typeof part !== 'object' || part === null) return [];
  const { rule, accessGroups } = part as { rule?: string; accessGroups: string[] };
  return rule === 'addVisitor' ? accessGroups : Object.values(part).flatMap(groupsForVisitors);
}

function viewsOf(type: DocumentType, group: AccessGroup): View[] {
  return [...type.statuses.keys()]
    .map((status) => group.grants.filter((grant) => holdsIn(grant, status)))
    .filter((grants) => grants.length > 0)
    .map((grants) => pathsViewed(type, grants, () => false));
}

/** No account can have this name, since usernames have no spaces. */
function anyoneIn(groups: string[]): User {
  const username = 'any reader';
  return { username, displayName: username, email: null, groups, admin: false, active: true };
}
