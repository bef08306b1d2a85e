import type { JsonObject } from '#shared/draft/cells';
import { isRecord, type Json } from '#shared/model/document';
import { typedValue } from '../../admin/runs/typed-value';

/** One named value, as it is typed. */
export interface Pair {
  name: string;
  text: string;
}

/** A name such as `order.total` leads into an object. Pairs left empty are left out. */
export function objectOf(pairs: readonly Pair[]): JsonObject {
  return pairs
    .filter(({ name, text }) => name.trim() && text)
    .reduce(
      (object, { name, text }) => withAt(object, name.trim().split('.'), typedValue(text)),
      {},
    );
}

function withAt(object: Json | undefined, [key = '', ...rest]: string[], value: Json): JsonObject {
  const old = isRecord(object) ? object : {};
  return { ...old, [key]: rest.length > 0 ? withAt(old[key], rest, value) : value };
}

/** The other way round, for reading. */
export function pairsOf(value: Json | undefined, name = ''): Pair[] {
  if (value === undefined || value === null || value === '') return [];
  if (Array.isArray(value) && value.every((it) => typeof it !== 'object')) {
    return pairsOf(value.join(', '), name);
  }
  if (typeof value !== 'object') return [{ name, text: String(value) }];
  return Object.entries(value).flatMap(([key, it]) => pairsOf(it, name ? `${name}.${key}` : key));
}

/** Adds an empty pair for each name that has none yet. */
export function withNames(pairs: readonly Pair[], names: readonly string[]): Pair[] {
  const added = [...new Set(names)].filter((name) => pairs.every((it) => it.name !== name));
  return [...pairs, ...added.map((name) => ({ name, text: '' }))];
}
