import * as Y from 'yjs';
import type { Values } from '../model/document';

/**
 * The Yjs client id under which each path is written, for ever. Whole clients can be cut out of
 * an update without reading it, and that is how hidden fields are withheld.
 */
export type ClientIds = ReadonlyMap<string, number>;

export function openState(state?: Uint8Array): { doc: Y.Doc; fields: Y.Map<unknown> } {
  // A fixed guid saves making a random one for each of thousands of short-lived docs.
  const doc = new Y.Doc({ guid: 'document' });
  if (state) Y.applyUpdate(doc, state);
  return { doc, fields: fieldsIn(doc) };
}

export function fieldsIn(doc: Y.Doc): Y.Map<unknown> {
  return doc.getMap('f');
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
