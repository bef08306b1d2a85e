import { closest, distance } from 'fastest-levenshtein';

const LONGEST_NAME = 100;

/** A sentence that offers the nearest known name, with its leading space, or nothing. */
export function suggestion(name: string, known: Iterable<string>): string {
  const spellings = new Map([...known].map((candidate) => [candidate.toLowerCase(), candidate]));
  if (spellings.size === 0 || name.length > LONGEST_NAME) return '';
  const typed = name.toLowerCase();
  const nearest = closest(typed, [...spellings.keys()]);
  const isNear = distance(typed, nearest) <= Math.min(Math.ceil(typed.length / 2), 3);
  return isNear ? ` Did you mean "${spellings.get(nearest)}"?` : '';
}
