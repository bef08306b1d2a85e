import { alphabeticalKey } from '#shared/filters/keys';

export function wordsOf(query: string): string[] {
  return alphabeticalKey(query).split(/\s+/).filter(Boolean);
}

/** For lists that are short enough to need no prepared texts. */
export function matching<T>(items: readonly T[], query: string, textOf: (item: T) => string): T[] {
  const words = wordsOf(query);
  return items.filter((item) => {
    const text = alphabeticalKey(textOf(item));
    return words.every((word) => text.includes(word));
  });
}
