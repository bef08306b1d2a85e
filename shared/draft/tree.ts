import * as Y from 'yjs';
import { isRecord, type Json } from '../model/document';
import {
  isOrder,
  isPlace,
  parseCellKey,
  ROOT,
  type CellPath,
  type JsonObject,
  type Place,
} from './cells';

/** Deeper than any app needs, and shallow enough that no draft can exhaust the stack. */
const MAX_DEPTH = 200;

/** An entry of a list: a text, or the id of a node. */
export type Entry = { readonly order: string } & (
  { readonly text: string } | { readonly node: string }
);

/** A cell and those under it. */
interface Branch {
  cell?: unknown;
  readonly children: Map<string, Branch>;
}

const nodeIds = new WeakMap<object, string>();

/** The id of an object that stands in a list of a draft's file, or of the file itself. */
export function idOf(node: object): string {
  const id = nodeIds.get(node);
  if (id === undefined) throw new Error('This object is not a node of a draft.');
  return id;
}

/** Gives a changed copy of a node that node's id. */
export function inPlaceOf(node: JsonObject, copy: JsonObject): JsonObject {
  nodeIds.set(copy, idOf(node));
  return copy;
}

export function isNode(value: unknown): value is JsonObject {
  return isRecord(value) && nodeIds.has(value);
}

/** Reads a draft's cells as JSON. It makes something of any cells at all, however malformed. */
export class Tree {
  readonly #nodes = new Map<string, Branch>();
  /** An object stays the same until something in it changes, so that screens can skip it. */
  readonly #built = new Map<string, JsonObject>();
  #places = new Map<string, Place>();
  #children = new Map<string, Map<string, Entry[]>>();

  constructor(readonly cells: Y.Map<unknown>) {
    this.update(cells.keys());
  }

  /** Takes in the cells under these keys, as they now are. */
  update(keys: Iterable<string>): void {
    const changed = new Set<string>();
    let hasMoves = false;
    for (const key of keys) {
      const [node, ...path] = parseCellKey(key) ?? [];
      if (node === undefined || path.length > MAX_DEPTH) continue;
      let branch = branchIn(this.#nodes, node);
      for (const step of path) branch = branchIn(branch.children, step);
      branch.cell = this.cells.get(key);
      changed.add(node);
      hasMoves ||= path.length === 0;
    }
    for (const node of changed) this.#forget(node);
    if (!hasMoves) return;

    const before = this.#places;
    this.#arrange();
    for (const node of new Set([...before.keys(), ...this.#places.keys()])) {
      const [old, place] = [before.get(node), this.#places.get(node)];
      if (old === place) continue;
      for (const parent of [old?.parent, place?.parent]) if (parent) this.#forget(parent);
    }
  }

  placeOf(node: string): Place | undefined {
    return this.#places.get(node);
  }

  /** From the root down to the node. Undefined if it, or one above it, has been removed. */
  lineOf(node: string): string[] | undefined {
    const line = [node];
    for (let place = this.placeOf(node); place; place = this.placeOf(place.parent)) {
      if (line.unshift(place.parent) > MAX_DEPTH) return undefined;
    }
    return line[0] === ROOT ? line : undefined;
  }

  entries(node: string, list: CellPath): Entry[] {
    const texts = [...(this.#branch(node, list)?.children ?? [])].flatMap(([text, { cell }]) =>
      isRecord(cell) && cell.kind === 'item' && isOrder(cell.order)
        ? { text, order: cell.order }
        : [],
    );
    const nodes = this.#children.get(node)?.get(JSON.stringify(list)) ?? [];
    // Two admins who insert at one spot make the same order, so the name breaks the tie.
    const keyOf = (entry: Entry): string =>
      `${entry.order} ${'text' in entry ? entry.text : entry.node}`;
    return [...texts, ...nodes].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  }

  /** The keys that have, or once had, a cell directly under a path. */
  keysUnder(node: string, path: CellPath): string[] {
    return [...(this.#branch(node, path)?.children.keys() ?? [])];
  }

  object(node: string, depth = 0): JsonObject {
    let object = this.#built.get(node);
    if (!object) {
      object = this.#contents(node, [], this.#nodes.get(node), depth);
      nodeIds.set(object, node);
      this.#built.set(node, object);
    }
    return object;
  }

  #contents(node: string, path: CellPath, branch: Branch | undefined, depth: number): JsonObject {
    const entries = [...(branch?.children ?? [])].flatMap(([key, child]) => {
      const value = this.#value(node, [...path, key], child, depth + 1);
      return value === undefined ? [] : [[key, value] as const];
    });
    return Object.fromEntries(entries);
  }

  #value(node: string, path: CellPath, branch: Branch, depth: number): Json | undefined {
    const { cell } = branch;
    if (cell instanceof Y.Text) return cell.toString();
    if (!isRecord(cell) || depth > MAX_DEPTH) return undefined;
    if (cell.kind === 'object') return this.#contents(node, path, branch, depth);
    if (cell.kind !== 'list') return cell.kind === 'value' ? cell.value : undefined;
    return this.entries(node, path).map((it) =>
      'text' in it ? it.text : this.object(it.node, depth),
    );
  }

  #branch(node: string, path: CellPath): Branch | undefined {
    return path.reduce((branch, step) => branch?.children.get(step), this.#nodes.get(node));
  }

  #forget(node: string): void {
    const seen = new Set<string>();
    for (let id: string | undefined = node; id && !seen.has(id); id = this.placeOf(id)?.parent) {
      seen.add(id);
      this.#built.delete(id);
    }
  }

  #arrange(): void {
    const places = new Map<string, Place>();
    for (const [node, { cell }] of this.#nodes) {
      if (node !== ROOT && isPlace(cell)) places.set(node, cell);
    }
    // In order of id, so that every admin breaks a circle at the same node.
    for (const node of [...places.keys()].sort()) {
      const refuge = places.get(node)?.refuge;
      if (isPlace(refuge) && isInCircle(places, node)) places.set(node, refuge);
    }

    this.#places = places;
    this.#children = new Map();
    for (const [node, { parent, list, order }] of places) {
      const lists = this.#children.get(parent) ?? new Map<string, Entry[]>();
      const entries = lists.get(JSON.stringify(list)) ?? [];
      entries.push({ node, order });
      this.#children.set(parent, lists.set(JSON.stringify(list), entries));
    }
  }
}

function branchIn(branches: Map<string, Branch>, key: string): Branch {
  const branch = branches.get(key) ?? { children: new Map() };
  branches.set(key, branch);
  return branch;
}

function isInCircle(places: ReadonlyMap<string, Place>, node: string): boolean {
  let id = places.get(node)?.parent;
  for (let steps = 0; id && id !== node && steps < MAX_DEPTH; steps += 1) {
    id = places.get(id)?.parent;
  }
  return id === node;
}
