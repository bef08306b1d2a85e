import type { InboxEntry } from '#shared/model/inbox';

/** Oldest first, but with the entries of one document together, since they are settled together. */
export function byDocument<Entry extends InboxEntry>(entries: readonly Entry[]): Entry[] {
  return [...Map.groupBy(entries, ({ command }) => command.document).values()].flat();
}
