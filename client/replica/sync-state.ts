import type { Drafts } from './drafts';
import { isSending } from './files/owed';
import { openEntries } from './outbox';
import type { ConnectionState } from './syncer';

/** Where a document's latest work is. `unstored` is typed but not yet on the device's disk. */
export type SyncState = 'unstored' | 'device' | 'sending' | 'received' | 'attention';

export function syncStateOf(drafts: Drafts, connection: ConnectionState, id: string): SyncState {
  const { device } = drafts;
  const { outbox, owed } = device.mirror;
  if (!drafts.isStored(id)) return 'unstored';
  if (openEntries(device).some(({ command }) => command.document === id)) return 'attention';
  if (drafts.get(id)) return 'device';
  const isQueued = outbox.some(({ command }) => command.document === id);
  if (!isQueued && !isSending(owed.get(id))) return owed.has(id) ? 'device' : 'received';
  return ['online', 'syncing'].includes(connection) ? 'sending' : 'device';
}
