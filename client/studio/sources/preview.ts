import type { JsonObject } from '#shared/draft/cells';
import { idOf } from '#shared/draft/tree';
import { connector } from '#shared/model/connectors';
import type { Preview } from '#shared/model/crawl';
import { session } from '../../session/session.svelte';
import { previews } from '../editors/item-keys';

/** Reads the first items of a source as the draft has it. */
export async function loadPreview(source: JsonObject, parameters: JsonObject): Promise<void> {
  if (!connector.safeParse(source.connector).success) {
    throw new Error('The connector is not complete yet. Fill in what is marked on its tab.');
  }
  const call = { method: 'POST', body: { connector: source.connector, parameters } } as const;
  previews.delete(idOf(source));
  previews.set(idOf(source), await session.request<Preview>('/sources/preview', call));
}
