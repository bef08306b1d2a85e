import type { JsonObject } from '#shared/draft/cells';
import { idOf } from '#shared/draft/tree';
import type { Preview } from '#shared/model/crawl';
import { session } from '../../session/session.svelte';
import { previews } from '../editors/item-keys';

/** Reads the first items of a source as the draft has it. */
export async function loadPreview(source: JsonObject, parameters: JsonObject): Promise<void> {
  const call = { method: 'POST', body: { connector: source.connector, parameters } } as const;
  previews.delete(idOf(source));
  previews.set(idOf(source), await session.request<Preview>('/sources/preview', call));
}
