import * as Y from 'yjs';
import type { Json, Values } from '../model/document';

/**
 * The Yjs client id under which each path is written, for ever. Whole clients can be cut out of
 * an update without reading it, and that is how hidden fields are withheld.
 */
export type ClientIds = ReadonlyMap<string, number>;

const ROOT = 'f';

export function openState(state?: Uint8Array): { doc: Y.Doc; fields: Y.Map<unknown> } {
  // A fixed guid saves making a random one for each of thousands of short-lived docs.
  const doc = new Y.Doc({ guid: 'document' });
  if (state) Y.applyUpdate(doc, state);
  return { doc, fields: fieldsIn(doc) };
}

export function fieldsIn(doc: Y.Doc): Y.Map<unknown> {
  return doc.getMap(ROOT);
}

/** What Yjs makes when a field that has never had a value is given a plain one. */
export function firstItem(client: number, name: string, value: Json): Y.Item {
  // An item that is in no doc has the name of its parent, as one does that was just decoded.
  const parent = ROOT as unknown as Y.ID;
  const content = new Y.ContentAny([value]);
  return new Y.Item(Y.createID(client, 0), null, null, null, null, parent, name, content);
}

/** Undefined if the update builds on something that the state lacks. */
export function applyUpdate(
  state: Uint8Array,
  update: Uint8Array,
): { state: Uint8Array; values: Values } | undefined {
  const { doc, fields } = openState(state);
  Y.applyUpdate(doc, update);
  if (doc.store.pendingStructs || doc.store.pendingDs) return undefined;
  return { state: Y.encodeStateAsUpdate(doc), values: fields.toJSON() };
}
