import type { DocumentType } from '../model/app';
import type { AccessGroup, Grant } from '../model/app-file';
import type { Document } from '../model/document';
import { oncePer } from '../model/once-per';
import type { User } from '../model/user';

/** An entry in an access group's `members`. */
export type Member =
  | { readonly kind: 'creator' }
  | { readonly kind: 'field'; readonly field: string }
  | { readonly kind: 'group' | 'user'; readonly name: string }
  | { readonly kind: 'related'; readonly field: string; readonly accessGroup: string };

export function parseMember(member: string): Member | undefined {
  if (member === 'creator') return { kind: 'creator' };
  const [, kind, name = ''] = /^(\w+):(.+)$/.exec(member) ?? [];
  if (kind === 'field') return { kind, field: name };
  if (kind === 'group' || kind === 'user') return { kind, name };
  const [field, accessGroup, ...rest] = name.split('.');
  if (kind !== 'related' || !field || !accessGroup || rest.length > 0) return undefined;
  return { kind, field, accessGroup };
}

/** A principal is `user:NAME` or `group:NAME`: what a member comes down to for one document. */
export const principalsOfUser = oncePer(
  ({ username, groups }: User): ReadonlySet<string> =>
    new Set([`user:${username}`, ...groups.map((name) => `group:${name}`)]),
);

// Compares prefixes instead of parsing: this runs for every row of every list.
export function principalsOfMember(member: string, document: Document): readonly string[] {
  const stored = document.members?.[member];
  if (stored) return stored;
  if (member === 'creator') return [`user:${document.createdBy}`];
  if (member.startsWith('related:')) return [];
  if (!member.startsWith('field:')) return [member];
  const username = document.fields[member.slice('field:'.length)];
  return typeof username === 'string' ? [`user:${username}`] : [];
}

export function isMember(user: User, group: AccessGroup, document: Document): boolean {
  const { visit } = user;
  if (visit) return visit.document === document.id && visit.accessGroups.includes(group.name);
  const mine = principalsOfUser(user);
  return group.members.some((member) =>
    principalsOfMember(member, document).some((principal) => mine.has(principal)),
  );
}

export function holdsIn(grant: Grant, status: string): boolean {
  return grant.statuses?.includes(status) ?? true;
}

/** Every principal that may see a document. Admins are not listed. */
export function audienceOf(type: DocumentType, document: Document): Set<string> {
  const audience = new Set<string>();
  for (const group of type.accessGroups.values()) {
    if (!group.grants.some((grant) => holdsIn(grant, document.status))) continue;
    for (const member of group.members) {
      for (const principal of principalsOfMember(member, document)) audience.add(principal);
    }
  }
  return audience;
}

/** Every principal that is in one of a document's access groups, whatever that grants just now. */
export function principalsNamedBy(type: DocumentType, document: Document): string[] {
  const members = type.definition.accessGroups.flatMap((group) => group.members);
  return members.flatMap((member) => principalsOfMember(member, document));
}
