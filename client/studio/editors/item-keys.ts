import { SvelteMap } from 'svelte/reactivity';
import type { Draft } from '#shared/draft/draft';
import { idOf } from '#shared/draft/tree';
import type { Preview } from '#shared/model/crawl';
import { isRecord } from '#shared/model/document';
import { ownerOf, rulesUnder, sourcesAround } from '../nodes';

/** The latest preview of each source, by its id. Items are outside data, so the draft has none. */
export const previews = new SvelteMap<string, Preview>();

/** What a pipeline's items are known to have: by its sources' previews, and by its own rules. */
export function itemKeysAt(draft: Draft, id: string): string[] {
  const listed = sourcesAround(draft, id).flatMap((it) => previews.get(idOf(it))?.items ?? []);
  const rules = rulesUnder(draft.node(ownerOf(draft, id) ?? '') ?? {});
  const changes = rules.filter(({ rule }) => rule === 'setItem').map(({ fields }) => fields);
  const items = [...listed.map(({ item }) => item), ...changes].filter(isRecord);
  return [...new Set(items.flatMap(Object.keys))];
}
