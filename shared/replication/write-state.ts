import * as Y from 'yjs';
import type { Field } from '../fields/field';
import { splicesBetween } from '../fields/text-merge';
import { isReordered, linesById, sameValue } from '../model/change';
import { linesOf, type Json, type Line, type Values } from '../model/document';
import { cut } from './mask-state';
import { openState, type ClientIds } from './state';

type Fields = ReadonlyMap<string, Field>;

/** Switches the client id under which the next writes are made. */
type WriteAs = (field: Field) => void;

export interface Written {
  readonly state: Uint8Array;
  /** Takes the previous state to this one. It is made only if somebody asks. */
  update(): Uint8Array;
}

/** Brings a document's Yjs state from one set of values to the next. Only the server does this. */
export function writeState(
  previous: { state: Uint8Array; values: Readonly<Values> } | undefined,
  values: Readonly<Values>,
  fields: Fields,
  clientIds: ClientIds,
): Written {
  const { doc, fields: root } = openState(previous?.state);
  const writeAs: WriteAs = ({ path }) => {
    const clientId = clientIds.get(path);
    if (clientId === undefined) throw new Error(`The field ${path} has no client id.`);
    doc.clientID = clientId;
  };
  const { beforeState, deleteSet } = doc.transact((transaction) => {
    writeValues(root, fields, previous?.values ?? {}, values, writeAs);
    return transaction;
  });
  const state = Y.encodeStateAsUpdate(doc);
  return { state, update: () => cut(state, beforeState, deleteSet) };
}

function writeValues(
  map: Y.Map<unknown>,
  fields: Fields,
  before: Readonly<Values>,
  after: Readonly<Values>,
  writeAs: WriteAs,
): void {
  for (const field of fields.values()) {
    const [old = null, value = null] = [before[field.name], after[field.name]];
    if (sameValue(old, value)) continue;
    writeAs(field);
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
    if (!old) {
      writeAs(field);
      list.insert(index, [new Y.Map([['_id', line._id]])]);
    }
    writeValues(list.get(index), field.columns ?? new Map(), old ?? {}, line, writeAs);
  });
}
