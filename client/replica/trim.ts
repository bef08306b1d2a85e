import type { Progress } from './database';
import type { Mirror } from './mirror';

/** A device that has fallen below this share of its limit asks for the type again. */
const REFILL_BELOW = 0.9;

export interface Trim {
  readonly removed: readonly string[];
  /** Set where the server has to be told, which takes a new hello. */
  readonly progress?: Pick<Progress, 'partial' | 'cursor'>;
}

/** What it takes to hold each type to its offline limit, most recently changed documents first. */
export function trimFor({ app, confirmed, progress }: Mirror): Trim | undefined {
  const partial = new Set(progress.partial);
  const removed: string[] = [];
  const refill: string[] = [];

  for (const { name, definition } of app.types.values()) {
    const { limit } = definition.offline;
    const count = confirmed.count(name);
    if (limit > 0 && count >= limit) partial.add(name);
    if (count < limit * REFILL_BELOW && partial.delete(name)) refill.push(name);
    if (count <= limit) continue;
    const newestFirst = confirmed
      .list(name)
      .toSorted((a, b) => (a.updatedAt < b.updatedAt ? 1 : -1));
    for (const { id } of newestFirst.slice(limit)) removed.push(id);
  }

  const { cursor } = progress;
  if (!cursor || (refill.length === 0 && partial.size === progress.partial.length)) {
    return removed.length > 0 ? { removed } : undefined;
  }
  const kept = Object.entries(cursor.types).filter(([name]) => !refill.includes(name));
  const types = Object.fromEntries(kept);
  return { removed, progress: { partial: [...partial], cursor: { ...cursor, types } } };
}
