import { own } from '../expressions/values';
import { ROOT } from './cells';
import type { Draft, Spot } from './draft';
import { nameIn, objectAt, objectsAt } from './read';
import { renameNode } from './references';
import { idOf } from './tree';

/** Documents and devices know a published name, so it can no longer change. */
export function isPublished(draft: Draft, node: string): boolean {
  const { file, names } = draft.published;
  if (objectAt(file, draft.addressOf(node)) === undefined) return false;
  // Two admins have given one name, and the other's was published.
  const { parent = ROOT, list = [] } = draft.spotOf(node) ?? {};
  const name = nameIn(draft.node(node));
  const others = objectsAt(draft.node(parent), list).map(idOf);
  return !others.some((id) => id !== node && names[id] === name);
}

/** A new field under one of these names would show the old one's values, to whoever may see it. */
export function usedFieldNames(draft: Draft, { parent, list }: Spot): string[] {
  if ([list].flat().join() !== 'fields') return [];
  const [, type = '', , lines] = draft.addressOf(parent);
  const prefix = lines === undefined ? '' : `${lines}.`;
  const paths = own(draft.published.paths, type) ?? [];
  return paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
}

/** Takes back what an admin renamed before they heard that a colleague had published it. */
export function restoreNames(draft: Draft, author: string): void {
  for (const [id, name] of Object.entries(draft.published.names)) {
    const node = draft.node(id);
    if (!node || node.name === name) continue;
    if (draft.authorsAt(draft.addressOf(id), false).includes(author)) renameNode(draft, id, name);
  }
}
