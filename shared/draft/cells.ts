import { isRecord, type Json } from '../model/document';

/**
 * A draft is one flat Y.Map of cells. Each object in a list is a node with an id, and each value
 * inside a node has a cell of its own, so that two admins' edits merge wherever they differ.
 * Nothing here knows the app file's schema.
 */

export const ROOT = 'app';

/** Ends the address under which moves on a type's canvas are marked. */
export const CANVAS = 'canvas';

export type JsonObject = Record<string, Json>;

/** Leads from a node to a value. In a list of texts, each text is a step of its own. */
export type CellPath = readonly string[];

/** Where a node stands. It is one cell, so that two moves of a node can never double it. */
export interface Place {
  readonly parent: string;
  readonly list: CellPath;
  readonly order: string;
  /** Where it goes if two admins have each moved a node into the other. */
  readonly refuge?: Place;
}

/** An object or list is marked by its kind, and its contents follow in cells of their own. */
export type Cell =
  | { readonly kind: 'object' | 'list' }
  | { readonly kind: 'item'; readonly order: string }
  | { readonly kind: 'value'; readonly value: Json };

/** The empty path names the cell that holds the node's place. */
export function cellKey(node: string, path: CellPath): string {
  return JSON.stringify([node, ...path]);
}

/** Undefined for a key that Docket did not write. */
export function parseCellKey(key: string): [string, ...string[]] | undefined {
  try {
    const parts: unknown = JSON.parse(key);
    return isTexts(parts) && parts.length > 0 ? (parts as [string]) : undefined;
  } catch {
    return undefined;
  }
}

function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

export function isPlace(value: unknown): value is Place {
  if (!isRecord(value)) return false;
  return typeof value.parent === 'string' && isTexts(value.list) && isOrder(value.order);
}

export function isOrder(value: unknown): value is string {
  return typeof value === 'string' && /^[A-Za-z][0-9A-Za-z]+$/.test(value);
}

/** Whether a list can be kept item by item. Any other is one value. */
export function isMergeable(list: readonly Json[]): boolean {
  const texts = list.filter((item) => typeof item === 'string');
  return (
    new Set(texts).size === texts.length &&
    list.every((it) => typeof it === 'string' || isRecord(it))
  );
}

/** The keys whose text is a Y.Text, so that admins can type in it together. */
export const SHARED_TEXTS: ReadonlySet<string> = new Set(['code']);
