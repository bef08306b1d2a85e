import { ROOT, type JsonObject } from '#shared/draft/cells';
import type { Draft } from '#shared/draft/draft';
import { labelIn } from '#shared/draft/read';
import { idOf } from '#shared/draft/tree';
import { SPARE } from '#shared/model/pipeline';
import { treeOfEvent } from '#shared/publish/check-sources';
import { IN_ACTIONS, type Place } from '#shared/rules/rule';
import { plural } from '../../language/language';
import { notices } from '../../ui/notices.svelte';
import { childrenOf, eventOf, nodesAt, ownerOf } from '../nodes';

/** The ids of the rules under `node` that use a named rule. */
export function usesOf(node: JsonObject, name: unknown): string[] {
  if (node.rule === 'namedRule') return node.name === name ? [idOf(node)] : [];
  return childrenOf(node).flatMap((child) => usesOf(child, name));
}

/** Moves a rule into the library, and leaves a use of it in its place. Returns the use's id. */
export function makeNamed(
  draft: Draft,
  id: string,
  name: string,
  label: string,
): string | undefined {
  const spot = draft.spotOf(id);
  if (!spot) return undefined;
  return draft.transact(() => {
    const named = draft.insert({ parent: ROOT, list: 'namedRules' }, { name, label });
    const use = draft.insert(spot, { rule: 'namedRule', name });
    draft.move(id, { parent: named, list: 'rules' });
    return use;
  });
}

/** Asks first, and says how many uses go with it. */
export async function deleteNamed(draft: Draft, id: string): Promise<void> {
  const named = draft.node(id);
  if (!named) return;
  const count = usesOf(draft.file, named.name).length;
  const isSure = await notices.confirm({
    title: `Delete "${labelIn(named)}"?`,
    message:
      count > 0
        ? plural(count, 'Its # use will be deleted with it.', 'Its # uses will be deleted with it.')
        : 'Nothing uses it.',
    yes: 'Delete',
    danger: true,
  });
  if (isSure) removeNamed(draft, id);
}

export function removeNamed(draft: Draft, id: string): void {
  const spares = nodesAt(draft.file, 'pipelines').flatMap((it) => nodesAt(it, SPARE));
  const uses = [draft.file, ...spares].flatMap((it) => usesOf(it, draft.node(id)?.name));
  draft.transact(() => [...uses, id].forEach((it) => draft.remove(it)));
}

/** Where a use runs. Undefined for one inside another named rule. */
export function placeOfUse(draft: Draft, id: string): { place: Place; type?: string } | undefined {
  const [top, type, list] = draft.addressOf(id);
  const owner = draft.node(ownerOf(draft, id) ?? '');
  if (top === 'processes') return { place: 'process' };
  const event = eventOf(draft, id);
  if (event) return { place: treeOfEvent(event).place };
  if (list === 'triggers') return { place: owner?.vetoable ? 'vetoable' : 'queued', type };
  if (list !== 'actions') return undefined;
  return { place: IN_ACTIONS.find((kind) => kind === owner?.kind) ?? 'user', type };
}
