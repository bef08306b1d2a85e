import { isDeepStrictEqual } from 'node:util';

export function byId(list) {
  return new Map(list.map((it) => [it.id, it]));
}

export function groupBy(list, keyOf) {
  const groups = new Map();
  for (const item of list) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** A sentence for each key under which two maps differ. */
export function differences(found, due) {
  const show = (value) => JSON.stringify(value) ?? 'nothing';
  return [...new Set([...found.keys(), ...due.keys()])]
    .filter((key) => !isDeepStrictEqual(found.get(key), due.get(key)))
    .map((key) => `${key}: ${show(found.get(key))}, where ${show(due.get(key))} is due`);
}

/** The same for two lists of texts, in any order. */
export function miscounts(found, due) {
  const counts = (list) => [...groupBy(list, String)].map(([key, { length }]) => [key, length]);
  return differences(new Map(counts(found)), new Map(counts(due)));
}
