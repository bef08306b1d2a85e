import type { Frame } from '#shared/protocol/messages';
import type { Mirror } from './mirror';

/** A device that has fallen below this share of its limit asks for the type again. */
const REFILL_BELOW = 0.9;

/** The cursor is set where the server has to be told, which takes a new hello. */
export type Trim = Pick<Frame, 'removed' | 'cursor'>;

/** What it takes to hold each type to its offline limit, most recently changed documents first. */
export function trimFor({ app, confirmed, progress: { cursor } }: Mirror): Trim | undefined {
  if (!cursor) return undefined;
  const types = new Map(Object.entries(cursor.types));
  const removed: string[] = [];
  let isNews = false;

  for (const [name, position] of types) {
    const limit = app.types.get(name)?.definition.offline.limit ?? 0;
    const count = confirmed.count(name);
    if (position.partial && count < limit * REFILL_BELOW) {
      types.delete(name);
      isNews = true;
    } else if (count > limit) {
      const newestFirst = confirmed
        .list(name)
        .toSorted((a, b) => (a.updatedAt < b.updatedAt ? 1 : -1));
      for (const { id } of newestFirst.slice(limit)) removed.push(id);
      types.set(name, { ...position, partial: true });
      isNews ||= !position.partial;
    }
  }

  if (isNews) return { removed, cursor: { ...cursor, types: Object.fromEntries(types) } };
  return removed.length > 0 ? { removed } : undefined;
}
