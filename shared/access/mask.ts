import type { DocumentType } from '../model/app';
import { pick, type Change } from '../model/change';
import type { Clash } from '../model/command';
import { linesOf, type Document, type Json, type Values } from '../model/document';
import type { User } from '../model/user';
import { principalsOfMember, principalsOfUser } from './members';

/** The paths that a reader may see. Whatever is not in it is withheld, removed fields too (G6). */
type View = ReadonlySet<string>;

/** Holds every visible field and column, the empty ones as null. */
export function maskValues(type: DocumentType, view: View, values: Readonly<Values>): Values {
  const masked: Values = {};
  for (const field of type.fields.values()) {
    if (!view.has(field.name)) continue;
    const value = values[field.name] ?? null;
    if (!field.columns || value === null) {
      masked[field.name] = value;
      continue;
    }
    const columns = [...field.columns.values()].filter((column) => view.has(column.path));
    const keys = ['_id', ...columns.map((column) => column.name)];
    masked[field.name] = linesOf(value).map((line) => pick(line, keys));
  }
  return masked;
}

/** A copy from which its reader can work out their own rights, and learns nothing more. */
export function maskDocument(
  type: DocumentType,
  user: User,
  view: View,
  document: Document,
): Document {
  const fields = maskValues(type, view, document.fields);
  return { ...document, fields, members: maskMembers(type, user, view, document) };
}

export function maskMembers(
  type: DocumentType,
  user: User,
  view: View,
  document: Document,
): Document['members'] {
  const mine = principalsOfUser(user);
  let members: Record<string, string[]> | undefined;
  for (const group of type.definition.accessGroups) {
    for (const member of group.members) {
      const isHidden = member.startsWith('field:') && !view.has(member.slice('field:'.length));
      if (!isHidden && !member.startsWith('related:')) continue;
      const held = principalsOfMember(member, document).filter((name) => mine.has(name));
      if (held.length > 0) members = { ...members, [member]: held };
    }
  }
  return members;
}

function maskLine(view: View, field: string, line: Json): Json {
  if (line === null) return null;
  const isVisible = (column: string): boolean => column === '_id' || view.has(`${field}.${column}`);
  return pick(line as Values, Object.keys(line).filter(isVisible));
}

export function maskChanges(view: View, changes: readonly Change[]): Change[] {
  return changes.flatMap((change) => {
    if (!view.has(change.field)) return [];
    if (change.line === undefined) return [change];
    const old = maskLine(view, change.field, change.old);
    const value = maskLine(view, change.field, change.new);
    const onlyHiddenColumns = old !== null && value !== null && Object.keys(value).length === 0;
    return onlyHiddenColumns ? [] : [{ ...change, old, new: value }];
  });
}

/** A clash over a removed line holds that line whole, hidden columns included. */
export function maskClash(view: View, clash: Clash): Clash {
  if (clash.line === undefined || clash.column !== undefined) return clash;
  return { ...clash, theirs: maskLine(view, clash.field, clash.theirs) };
}
