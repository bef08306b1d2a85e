import { ROOT } from '#shared/draft/cells';
import { usedFieldNames } from '#shared/draft/published-names';
import { nameIn, objectsAt } from '#shared/draft/read';
import { renameNode } from '#shared/draft/references';
import { idOf } from '#shared/draft/tree';
import type { Json } from '#shared/model/document';
import { fieldName } from '#shared/model/name-schemas';
import type { Studio } from '../studio.svelte';

/** Leaves room for the number that tells two names apart. */
const LONGEST_STEM = 60;

/** "Due date" becomes `dueDate`. */
function stemOf(label: string): string {
  const plain = label.normalize('NFD').replace(/[\p{Mark}'’]/gu, '');
  const [first = '', ...others] = plain.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const stem = first + others.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  return (/^[a-z]/.test(stem) ? stem : `item${stem}`).slice(0, LONGEST_STEM);
}

/** A name that follows from the label, and that none of the siblings (nodes or names) has. */
export function freeName(siblings: Iterable<Json | { name: string }>, label: string): string {
  const names = [...siblings].map((it) => (typeof it === 'string' ? it : nameIn(it)));
  const taken = new Set(names.map((name) => name.toLowerCase()));
  const stem = stemOf(label);
  const isFree = (name: string): boolean =>
    !taken.has(name.toLowerCase()) && fieldName.safeParse(name).success;
  let name = stem;
  for (let number = 2; !isFree(name); number += 1) name = `${stem}${number}`;
  return name;
}

/** False once an admin has chosen a name of their own. */
export function followsLabel(name: string, label: string): boolean {
  const bare = (text: string): string => text.replace(/\d+$/, '');
  return name === '' || bare(name) === bare(stemOf(label));
}

export function takenNames({ draft }: Studio, node: string): string[] {
  const { parent = ROOT, list = [] } = draft.spotOf(node) ?? {};
  const siblings = objectsAt(draft.node(parent), list).filter((it) => idOf(it) !== node);
  return [...siblings.map(nameIn), ...usedFieldNames(draft, { parent, list })];
}

/** Rewrites the references too. A published name stays as it is. */
export function rename(studio: Studio, node: string, name: string): void {
  const current = studio.draft.node(node);
  if (!current || current.name === name || studio.isPublished(node)) return;
  renameNode(studio.draft, node, name);
}
