import { isRecord, type Json } from '../model/document';
import { labelOf } from '../model/names';
import type { CellPath, JsonObject } from './cells';

// A draft may hold anything at any key. These read what has the right shape, and pass over the rest.

/** A key of a node, or the keys that lead into it, as in `['from', 'draft']`. */
export type Key = string | CellPath;

export function pathOf(key: Key): CellPath {
  return typeof key === 'string' ? [key] : key;
}

export function valueAt(node: Json | undefined, key: Key): Json | undefined {
  return pathOf(key).reduce<Json | undefined>(
    (value, step) => (isRecord(value) && Object.hasOwn(value, step) ? value[step] : undefined),
    node,
  );
}

export function listAt(node: Json | undefined, key: Key): Json[] {
  const value = valueAt(node, key);
  return Array.isArray(value) ? value : [];
}

export function objectsAt(node: Json | undefined, key: Key): JsonObject[] {
  return listAt(node, key).filter(isRecord);
}

export function textsAt(node: Json | undefined, key: Key): string[] {
  return listAt(node, key).filter((item) => typeof item === 'string');
}

export function textAt(node: Json | undefined, key: Key): string {
  const value = valueAt(node, key) ?? '';
  return typeof value === 'object' ? '' : String(value);
}

export function nameIn(node: Json | undefined): string {
  return textAt(node, 'name');
}

export function labelIn(node: Json | undefined): string {
  return labelOf({ name: nameIn(node), label: textAt(node, 'label').trim() }) || 'Unnamed';
}

/** What an address, such as `['types', 'order', 'fields', 'total']`, leads to in an app file. */
export function objectAt(file: JsonObject, address: readonly string[]): JsonObject | undefined {
  const [list, name, ...rest] = address;
  if (list === undefined) return file;
  const found = objectsAt(file, list).find((it) => it.name === name);
  return found && objectAt(found, rest);
}
