import { deepEqual } from 'fast-equals';
import { generateKeyBetween } from 'fractional-indexing';
import * as Y from 'yjs';
import { splicesBetween } from '../fields/text-merge';
import { isRecord, type Json } from '../model/document';
import {
  cellKey,
  isMergeable,
  SHARED_TEXTS,
  type Cell,
  type CellPath,
  type JsonObject,
  type Place,
} from './cells';
import type { Entry, Tree } from './tree';

/** Writes JSON into a draft's cells. It touches only those that differ, so the rest still merge. */
export class Writer {
  /** The keys written since `tree` last took them in. */
  readonly written: string[] = [];

  constructor(
    readonly tree: Tree,
    readonly newId: () => string,
  ) {}

  /** Undefined removes the value. */
  write(node: string, path: CellPath, value: Json | undefined): void {
    if (Array.isArray(value) && isMergeable(value)) {
      this.put(node, path, { kind: 'list' });
      this.#writeList(node, path, value);
      return;
    }
    // What lay under a value must not come back if it later becomes a list or an object again.
    for (const entry of this.tree.entries(node, path)) this.#drop(node, path, entry);
    this.writeKeys(node, path, isRecord(value) ? value : {});
    if (isRecord(value)) this.put(node, path, { kind: 'object' });
    else if (typeof value === 'string' && SHARED_TEXTS.has(path.join())) {
      this.#writeText(node, path, value);
    } else this.put(node, path, value === undefined ? undefined : { kind: 'value', value });
  }

  writeKeys(node: string, path: CellPath, object: JsonObject): void {
    for (const key of new Set([...Object.keys(object), ...this.tree.keysUnder(node, path)])) {
      this.write(node, [...path, key], Object.hasOwn(object, key) ? object[key] : undefined);
    }
  }

  add(object: JsonObject, place: Place): string {
    const node = this.newId();
    this.put(node, [], place);
    this.writeKeys(node, [], object);
    return node;
  }

  put(node: string, path: CellPath, cell: Cell | Place | Y.Text | undefined): void {
    const { cells } = this.tree;
    const key = cellKey(node, path);
    if (!(cell instanceof Y.Text) && deepEqual(cells.get(key), cell)) return;
    if (cell === undefined) cells.delete(key);
    else cells.set(key, cell);
    this.written.push(key);
  }

  #writeText(node: string, path: CellPath, value: string): void {
    const key = cellKey(node, path);
    const text = this.tree.cells.get(key);
    if (!(text instanceof Y.Text)) return this.put(node, path, new Y.Text(value));
    for (const { from, to, insert } of splicesBetween(text.toString(), value).reverse()) {
      text.delete(from, to - from);
      text.insert(from, insert);
      this.written.push(key);
    }
  }

  #writeList(node: string, list: CellPath, items: readonly Json[]): void {
    const old = this.tree.entries(node, list);
    const matches = this.#match(old, items);
    const kept = new Set(matches);
    for (const entry of old) if (!kept.has(entry)) this.#drop(node, list, entry);

    let previous: string | undefined;
    items.forEach((item, index) => {
      const match = matches[index];
      const isInOrder = (entry: Entry | undefined): boolean =>
        !!entry && entry.order > (previous ?? '');
      const next = (): string | undefined => matches.slice(index + 1).find(isInOrder)?.order;
      const order = match && isInOrder(match) ? match.order : orderBetween(previous, next());
      previous = order;

      if (typeof item === 'string') return this.put(node, [...list, item], { kind: 'item', order });
      const place = { parent: node, list, order };
      if (!match || !('node' in match)) return void this.add(item as JsonObject, place);
      if (order !== match.order) this.put(match.node, [], place);
      this.writeKeys(match.node, [], item as JsonObject);
    });
  }

  /** Pairs each item with the entry that it continues: an equal one, else one of its kind and name. */
  #match(entries: readonly Entry[], items: readonly Json[]): (Entry | undefined)[] {
    const valueOf = (entry: Entry): Json =>
      'text' in entry ? entry.text : this.tree.object(entry.node);
    const free = new Map<string, Entry[]>();
    for (const entry of entries) {
      const identity = identityOf(valueOf(entry));
      free.set(identity, [...(free.get(identity) ?? []), entry]);
    }
    const take = (item: Json, fits: (entry: Entry) => boolean): Entry | undefined => {
      const candidates = free.get(identityOf(item)) ?? [];
      const index = candidates.findIndex(fits);
      return index < 0 ? undefined : candidates.splice(index, 1)[0];
    };
    const equal = items.map((item) => take(item, (entry) => deepEqual(valueOf(entry), item)));
    return items.map((item, index) => equal[index] ?? take(item, () => true));
  }

  /** A removed node keeps its cells, so that undoing the removal brings back others' edits too. */
  #drop(node: string, list: CellPath, entry: Entry): void {
    if ('text' in entry) this.put(node, [...list, entry.text], undefined);
    else this.put(entry.node, [], undefined);
  }
}

function identityOf(item: Json): string {
  return JSON.stringify(isRecord(item) ? [item.rule, item.name] : item);
}

/** Concurrent inserts can leave two entries with one order. What goes between them goes after. */
export function orderBetween(before: string | undefined, after: string | undefined): string {
  return generateKeyBetween(before, before !== undefined && before === after ? undefined : after);
}
