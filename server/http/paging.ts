import * as z from 'zod';

export const wholeNumber = z.coerce.number().int().nonnegative();

/** `found` comes from asking for one more than `limit`, which tells whether there is a next page. */
export function pageOf<Item>(
  found: readonly Item[],
  limit: number,
  cursorOf: (last: Item) => string,
): { page: Item[]; next: string | null } {
  const page = found.slice(0, limit);
  const last = found.length > limit ? page.at(-1) : undefined;
  return { page, next: last === undefined ? null : cursorOf(last) };
}
