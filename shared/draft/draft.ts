import * as Y from 'yjs';
import type { Json } from '../model/document';
import {
  CANVAS,
  cellKey,
  parseCellKey,
  ROOT,
  type CellPath,
  type JsonObject,
  type Place,
} from './cells';
import { settlePermissions } from './permissions';
import { nameIn, objectsAt, pathOf, type Key } from './read';
import { idOf, isNode, Tree } from './tree';
import { orderBetween, Writer } from './writer';

export type { Key };

/** A spot in a node's list. Without an index, its end. */
export interface Spot {
  readonly parent: string;
  readonly list: Key;
  readonly index?: number;
}

export interface DraftOptions {
  readonly author: string;
  newId(): string;
}

/** The version that the draft was last published as. */
export interface Publication {
  readonly version: number;
  readonly file: JsonObject;
  /** By type: every field and column that it has ever had. Documents may still hold their values. */
  readonly paths: Readonly<Record<string, readonly string[]>>;
  /** By node: the names that documents now go by. */
  readonly names: Readonly<Record<string, string>>;
}

const UNPUBLISHED: Publication = { version: 0, file: { format: 1 }, paths: {}, names: {} };

function storedNamesIn(node: JsonObject): [string, string][] {
  const inner = ['types', 'fields', 'statuses'].flatMap((list) => objectsAt(node, list));
  return inner.filter(isNode).flatMap((it) => [[idOf(it), nameIn(it)], ...storedNamesIn(it)]);
}

/**
 * The app file that admins edit together, on a Y.Doc. It may be invalid. Nodes are named by id:
 * `idOf` gives that of any object in `file`'s lists, and `ROOT` is the file itself.
 */
export class Draft {
  readonly cells: Y.Map<unknown>;
  /** Who has touched what since the last publication. Each key is an author and an address. */
  readonly marks: Y.Map<true>;
  readonly #tree: Tree;
  readonly #options: DraftOptions;

  constructor(
    readonly doc: Y.Doc,
    options: DraftOptions,
  ) {
    this.cells = doc.getMap('cells');
    this.marks = doc.getMap('marks');
    this.#tree = new Tree(this.cells);
    this.#options = options;
    this.cells.observeDeep((events) => {
      const keysOf = (event: (typeof events)[number]): unknown[] =>
        event.target === this.cells ? [...event.keys.keys()] : [event.path[0]];
      this.#tree.update(events.flatMap(keysOf).map(String));
    });
  }

  get file(): JsonObject {
    return settlePermissions(this.#tree.object(ROOT));
  }

  /** The server writes it here, so that changes can be told from what is in use while offline. */
  get published(): Publication {
    return this.doc.getMap<Publication>('published').get('latest') ?? UNPUBLISHED;
  }

  /** Starts afresh from a version that has just been published. */
  follow(publication: Omit<Publication, 'names'>): void {
    this.replace(publication.file);
    this.marks.clear();
    const names = Object.fromEntries(storedNamesIn(this.#tree.object(ROOT)));
    this.doc.getMap('published').set('latest', { ...publication, names });
  }

  /** Undefined if it, or a node above it, has been removed. */
  node(id: string): JsonObject | undefined {
    return this.#tree.lineOf(id) && this.#tree.object(id);
  }

  /** The ids from `ROOT` down to the node, or none if it has been removed. */
  lineOf(id: string): string[] {
    return this.#tree.lineOf(id) ?? [];
  }

  spotOf(id: string): Required<Spot> | undefined {
    const place = this.#tree.placeOf(id);
    if (!place) return undefined;
    const entries = this.#tree.entries(place.parent, place.list);
    const index = entries.findIndex((entry) => 'node' in entry && entry.node === id);
    return { parent: place.parent, list: place.list, index };
  }

  /** Makes one undo step, and one update, of several edits. */
  transact<T>(work: () => T): T {
    return this.doc.transact(work, this);
  }

  /** Undefined removes the key. Lists and objects are compared with what is there, item by item. */
  set(id: string, key: Key, value: Json | undefined): void {
    const path = pathOf(key);
    this.#edit((writer) => {
      if (value !== undefined) this.#openPath(writer, id, path);
      writer.write(id, path, value);
    });
    if (path[0] === 'position') this.#markAt([...this.addressOf(id).slice(0, 2), CANVAS]);
    else this.mark(id);
  }

  /** Gives many of a node's keys one value, at the cost of one edit. */
  setEach(id: string, keys: readonly string[], value: Json | undefined): void {
    this.#edit((writer) => keys.forEach((key) => writer.write(id, [key], value)));
    this.mark(id);
  }

  /** Returns the id of the new node. */
  insert(spot: Spot, object: JsonObject): string {
    const id = this.#edit((writer) => writer.add(object, this.#placeAt(writer, spot)));
    this.mark(id);
    return id;
  }

  /** `index` counts the list without the node. A move into the node itself is ignored. */
  move(id: string, spot: Spot): void {
    if (this.lineOf(spot.parent).includes(id)) return;
    // The outermost unnamed node above it stands directly in its action, trigger or process.
    const outermost = this.lineOf(id).find((each) => each !== ROOT && !this.#isNamed(each)) ?? id;
    const { parent, list, order } = this.#tree.placeOf(outermost) ?? {};
    const refuge = parent && list && order ? { parent, list, order } : undefined;
    this.mark(id);
    this.#edit((writer) =>
      writer.put(id, [], { ...this.#placeAt(writer, spot, id), ...(refuge && { refuge }) }),
    );
    this.mark(id);
  }

  remove(id: string): void {
    this.mark(id);
    this.#edit((writer) => writer.put(id, [], undefined));
  }

  /** Makes the draft say what a file says. Nodes keep their ids, so offline edits still merge. */
  replace(file: JsonObject): void {
    this.#edit((writer) => writer.writeKeys(ROOT, [], file));
  }

  /** Replaces the draft as this admin's own change, which is marked at each of the addresses. */
  adopt(file: JsonObject, addresses: readonly (readonly string[])[]): void {
    this.transact(() => {
      this.replace(file);
      for (const address of addresses) this.#markAt(address);
    });
  }

  /** For an editor to bind to. It should `mark` the node when its user types. */
  sharedText(id: string, key: string): Y.Text | undefined {
    const text = this.cells.get(cellKey(id, [key]));
    return text instanceof Y.Text ? text : undefined;
  }

  /** Lists and names down to the nearest named node, as in `['types', 'order', 'actions', 'send']`. */
  addressOf(id: string): string[] {
    const line = this.lineOf(id).slice(1);
    const end = line.findIndex((each) => !this.#isNamed(each));
    return line
      .slice(0, end < 0 ? undefined : end)
      .flatMap((each) => [
        this.#tree.placeOf(each)?.list.join('.') ?? '',
        String(this.node(each)?.name),
      ]);
  }

  mark(id: string): void {
    if (this.node(id)) this.#markAt(this.addressOf(id));
  }

  /** Who has touched the thing at an address, or with `within` anything inside it too. */
  authorsAt(address: readonly string[], within: boolean): string[] {
    const authors = [...this.marks.keys()].flatMap((key) => {
      const [author, ...marked] = parseCellKey(key) ?? [];
      const isUnder = address.every((step, index) => marked[index] === step);
      return author && isUnder && (within || marked.length === address.length) ? author : [];
    });
    return [...new Set(authors)].sort();
  }

  #markAt(address: readonly string[]): void {
    const key = cellKey(this.#options.author, address);
    if (!this.marks.has(key)) this.doc.transact(() => this.marks.set(key, true));
  }

  #isNamed(id: string): boolean {
    const { name, rule } = this.#tree.object(id);
    return typeof name === 'string' && rule === undefined;
  }

  /** Observers run only after the outermost transaction, and the next edit must see this one. */
  #edit<T>(work: (writer: Writer) => T): T {
    return this.transact(() => {
      const writer = new Writer(this.#tree, this.#options.newId);
      const result = work(writer);
      this.#tree.update(writer.written);
      return result;
    });
  }

  #openPath(writer: Writer, id: string, path: CellPath): void {
    for (let end = 1; end < path.length; end += 1) {
      writer.put(id, path.slice(0, end), { kind: 'object' });
    }
  }

  #placeAt(writer: Writer, { parent, list: key, index }: Spot, moved?: string): Place {
    const list = pathOf(key);
    this.#openPath(writer, parent, list);
    writer.put(parent, list, { kind: 'list' });
    const others = this.#tree
      .entries(parent, list)
      .filter((it) => !('node' in it) || it.node !== moved);
    const at = Math.min(index ?? Infinity, others.length);
    return { parent, list, order: orderBetween(others[at - 1]?.order, others[at]?.order) };
  }
}
