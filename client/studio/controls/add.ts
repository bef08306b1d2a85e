import { ROOT, type JsonObject } from '#shared/draft/cells';
import type { Spot } from '#shared/draft/draft';
import { usedFieldNames } from '#shared/draft/published-names';
import { objectsAt, textsAt } from '#shared/draft/read';
import type { Studio } from '../studio.svelte';
import { freeName } from './rename';

/** Returns the id of the new node, whose name follows from its label. */
export function addNamed({ draft }: Studio, spot: Spot, label: string, more?: JsonObject): string {
  const siblings = objectsAt(draft.node(spot.parent), spot.list);
  const name = freeName([...siblings, ...usedFieldNames(draft, spot)], label);
  return draft.insert(spot, { name, label, ...more });
}

/** Returns its name, which is that of the existing group if there is one. */
export function addUserGroup({ draft }: Studio, label: string): string {
  const groups = textsAt(draft.file, 'userGroups');
  const name = freeName([], label);
  if (!groups.includes(name)) draft.set(ROOT, 'userGroups', [...groups, name]);
  return name;
}
