import type { Document } from '#shared/model/document';
import { session } from '../session/session.svelte';

export interface Found {
  readonly documents: readonly Document[];
  readonly next?: string | null;
}

/** As REST takes them. */
export type Asked = Readonly<{ filter?: string; search?: string; sort?: string }>;

/** For types of which a device holds only a part. */
export function searchServer(
  type: string,
  asked: Asked,
  limit: number,
  cursor?: string | null,
): Promise<Found> {
  const query = new URLSearchParams({ ...asked, meta: 'true', limit: String(limit) });
  if (cursor) query.set('cursor', cursor);
  return session.request(`/documents/${type}?${query}`);
}

export function fetchDocument(type: string, id: string): Promise<Document> {
  return session.request(`/documents/${type}/${encodeURIComponent(id)}?meta=true`);
}

export async function countOnServer(
  type: string,
  asked: Asked,
): Promise<{ count: number; byStatus: ReadonlyMap<string, number> }> {
  const query = new URLSearchParams({ ...asked, count: 'true', limit: '1' });
  const { count, byStatus } = await session.request<{
    count: number;
    byStatus: Record<string, number>;
  }>(`/documents/${type}?${query}`);
  return { count, byStatus: new Map(Object.entries(byStatus)) };
}
