import type { Document } from '#shared/model/document';
import { session } from '../session/session.svelte';

export interface Found {
  readonly documents: readonly Document[];
  readonly next?: string | null;
}

/** For types of which a device holds only a part. */
export function searchServer(
  type: string,
  search: string,
  limit: number,
  cursor?: string | null,
): Promise<Found> {
  const query = new URLSearchParams({ meta: 'true', limit: String(limit) });
  if (search.trim()) query.set('search', search);
  if (cursor) query.set('cursor', cursor);
  return session.request(`/documents/${type}?${query}`);
}

export function fetchDocument(type: string, id: string): Promise<Document> {
  return session.request(`/documents/${type}/${encodeURIComponent(id)}?meta=true`);
}

export async function countOnServer(type: string, filter: string): Promise<number> {
  const query = new URLSearchParams({ filter, count: 'true', limit: '1' });
  return (await session.request<{ count: number }>(`/documents/${type}?${query}`)).count;
}
