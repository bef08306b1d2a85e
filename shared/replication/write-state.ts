import * as Y from 'yjs';
import type { Field } from '../fields/field';
import { splicesBetween } from '../fields/text-merge';
import { isReordered, linesById, sameValue } from '../model/change';
import { linesOf, type Json, type Line, type Values } from '../model/document';
import { pack, segmentsOf, unpack, updateOf } from './segments';
import { fieldsIn, type ClientIds } from './state';

/** Switches the client id under which the next writes are made. */
type WriteAs = (path: string) => void;

/** Both are packed segments, of which `maskState` makes what a device gets. */
export interface Written {
  readonly state: Uint8Array;
  /** Takes the previous state to this one. */
  update(): Uint8Array;
}

/**
 * Brings a document's Yjs state from one set of values to the next. Only the server does this.
 * No field's items refer to another's, so just those that change are loaded.
 */
export function writeState(
  previous: { state: Uint8Array; values: Readonly<Values> } | undefined,
  values: Readonly<Values>,
  fields: ReadonlyMap<string, Field>,
  clientIds: ClientIds,
): Written {
  const before = previous?.values ?? {};
  const changed = [...fields.values()].filter(({ name }) => !sameValue(before[name], values[name]));
  const stored = previous ? unpack(previous.state) : [];
  const clients = clientsOf(changed, clientIds);
  const loaded = stored.filter(({ client }) => clients.has(client));
  const untouched = stored.filter(({ client }) => !clients.has(client));

  const doc = emptiedScratch();
  if (loaded.length > 0) Y.applyUpdate(doc, updateOf(loaded));
  const root = fieldsIn(doc);
  const writeAs: WriteAs = (path) => {
    const clientId = clientIds.get(path);
    if (clientId === undefined) throw new Error(`The field ${path} has no client id.`);
    doc.clientID = clientId;
  };
  const transaction = doc.transact((open) => {
    writeValues(root, changed, before, values, writeAs);
    return open;
  });
  const written = segmentsOf(doc);
  const added = loaded.length > 0 ? segmentsOf(doc, transaction) : written;
  return { state: pack([...untouched, ...written]), update: () => pack(added) };
}

const scratch = new Y.Doc();

/** One doc serves every write: a new one asks the system for a random id, which costs as much. */
function emptiedScratch(): Y.Doc {
  scratch.store.clients.clear();
  Object.assign(scratch.store, { pendingStructs: null, pendingDs: null });
  scratch.share.clear();
  // No field has this id, so loading their items never looks to Yjs like a second writer.
  scratch.clientID = 0;
  return scratch;
}

/** Columns that the app no longer has count too: their values must go when their line does. */
function clientsOf(fields: readonly Field[], clientIds: ClientIds): Set<number> {
  const names = new Set(fields.map(({ name }) => name));
  const clients = new Set<number>();
  for (const [path, client] of clientIds) {
    const dot = path.indexOf('.');
    if (names.has(dot === -1 ? path : path.slice(0, dot))) clients.add(client);
  }
  return clients;
}

function writeValues(
  map: Y.Map<unknown>,
  fields: Iterable<Field>,
  before: Readonly<Values>,
  after: Readonly<Values>,
  writeAs: WriteAs,
): void {
  for (const field of fields) {
    const [old = null, value = null] = [before[field.name], after[field.name]];
    if (sameValue(old, value)) continue;
    writeAs(field.path);
    if (value === null) map.delete(field.name);
    else if (field.columns) writeLines(map, field, linesOf(old), linesOf(value), writeAs);
    else if (field.type === 'longText') writeText(map, field.name, old, value);
    else map.set(field.name, value);
  }
}

function writeText(map: Y.Map<unknown>, name: string, before: Json, after: Json): void {
  const text = map.get(name);
  if (!(text instanceof Y.Text)) {
    map.set(name, new Y.Text(String(after)));
    return;
  }
  // From the end, so that each splice leaves the positions of those before it as they were.
  for (const { from, to, insert } of splicesBetween(String(before), String(after)).reverse()) {
    text.delete(from, to - from);
    text.insert(from, insert);
  }
}

function writeLines(
  map: Y.Map<unknown>,
  field: Field,
  before: readonly Line[],
  after: readonly Line[],
  writeAs: WriteAs,
): void {
  // Yjs cannot move an item, so a new order is written as a new list.
  const kept = isReordered(before, after) ? [] : before;
  if (kept.length === 0) map.set(field.name, new Y.Array());
  const list = map.get(field.name) as Y.Array<Y.Map<unknown>>;

  const remaining = linesById(after);
  for (let index = kept.length - 1; index >= 0; index -= 1) {
    if (!remaining.has(kept[index]?._id ?? '')) list.delete(index);
  }
  const known = linesById(kept);
  after.forEach((line, index) => {
    const old = known.get(line._id);
    if (old === line) return;
    if (!old) insertLine(list, index, field, line, writeAs);
    writeValues(list.get(index), field.columns?.values() ?? [], old ?? {}, line, writeAs);
  });
}

function insertLine(
  list: Y.Array<Y.Map<unknown>>,
  index: number,
  field: Field,
  { _id, ...values }: Line,
  writeAs: WriteAs,
): void {
  const line = new Y.Map<unknown>([['_id', _id]]);
  writeAs(field.path);
  list.insert(index, [line]);
  // A moved line keeps its values in removed columns, since a later version may bring them back.
  for (const [name, value] of Object.entries(values)) {
    if (value === null || field.columns?.has(name)) continue;
    writeAs(`${field.path}.${name}`);
    line.set(name, value);
  }
}
