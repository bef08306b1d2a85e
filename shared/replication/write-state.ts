import * as Y from 'yjs';
import type { Field } from '../fields/field';
import { splicesBetween } from '../fields/text-merge';
import { isReordered, linesById, sameValue } from '../model/change';
import { linesOf, type Json, type Line, type Values } from '../model/document';
import { firstSegments, pack, segmentsOf, unpack, updateOf, type Segment } from './segments';
import { fieldsIn, firstItem, type ClientIds } from './state';

/** Switches the client id under which the next writes are made. */
type WriteAs = (path: string) => void;

/** Both are packed segments, of which `maskState` makes what a device gets. */
export interface Written {
  readonly state: Uint8Array;
  /** Takes the previous state to this one. */
  update(): Uint8Array;
}

/** Brings a document's Yjs state from one set of values to the next. Only the server does this. */
export function writeState(
  previous: { state: Uint8Array; values: Readonly<Values> } | undefined,
  values: Readonly<Values>,
  fields: ReadonlyMap<string, Field>,
  clientIds: ClientIds,
): Written {
  const before = previous?.values ?? {};
  const changed = [...fields.values()].filter(({ name }) => !sameValue(before[name], values[name]));
  const stored = previous ? unpack(previous.state) : [];

  // Most writes give a field its first value, and a doc would cost several times the encoding.
  const used = new Set(stored.map(({ client }) => client));
  const items: Y.Item[] = [];
  const others: Field[] = [];
  for (const field of changed) {
    const [client, value = null] = [clientOf(field.path, clientIds), values[field.name]];
    const isFirst = !used.has(client) && value !== null && isPlain(field);
    if (isFirst) items.push(firstItem(client, field.name, value));
    else others.push(field);
  }
  const first = firstSegments(items);
  const { all, added } = writeInDoc(stored, others, before, values, clientIds);
  return { state: pack([...all, ...first]), update: () => pack([...added, ...first]) };
}

function isPlain(field: Field): boolean {
  return !field.columns && field.type !== 'longText';
}

function clientOf(path: string, clientIds: ClientIds): number {
  const clientId = clientIds.get(path);
  if (clientId === undefined) throw new Error(`The field ${path} has no client id.`);
  return clientId;
}

/** No field's items refer to another's, so just those that change are loaded. */
function writeInDoc(
  stored: readonly Segment[],
  fields: readonly Field[],
  before: Readonly<Values>,
  after: Readonly<Values>,
  clientIds: ClientIds,
): Record<'all' | 'added', readonly Segment[]> {
  if (fields.length === 0) return { all: stored, added: [] };
  const clients = clientsOf(fields, clientIds);
  const loaded = stored.filter(({ client }) => clients.has(client));
  const untouched = stored.filter(({ client }) => !clients.has(client));

  const doc = emptiedScratch();
  if (loaded.length > 0) Y.applyUpdate(doc, updateOf(loaded));
  const writeAs: WriteAs = (path) => void (doc.clientID = clientOf(path, clientIds));
  const transaction = doc.transact((open) => {
    writeValues(fieldsIn(doc), fields, before, after, writeAs);
    return open;
  });
  const written = segmentsOf(doc);
  const added = loaded.length > 0 ? segmentsOf(doc, transaction) : written;
  return { all: [...untouched, ...written], added };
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
