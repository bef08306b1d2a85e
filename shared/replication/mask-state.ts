import * as Y from 'yjs';

type DeleteSet = ReturnType<typeof Y.createDeleteSet>;

/** A clock that no client reaches, so a reader said to be there is sent nothing of that client. */
const EVERYTHING = Number.MAX_SAFE_INTEGER;

/** Keeps, of a state or an update, only what was written under the `visible` client ids (G6). */
export function maskState(update: Uint8Array, visible: ReadonlySet<number>): Uint8Array {
  const { structs, ds } = Y.decodeUpdate(update);
  const held = new Map<number, number>();
  for (const client of [...structs.map(({ id }) => id.client), ...ds.clients.keys()]) {
    if (!visible.has(client)) held.set(client, EVERYTHING);
  }
  if (held.size === 0) return update;

  // Even the deleted ranges of a hidden field would tell how often and how much it changed.
  const deletions = Y.createDeleteSet();
  for (const [client, ranges] of ds.clients) {
    if (visible.has(client)) deletions.clients.set(client, ranges);
  }
  return cut(update, held, deletions, ds);
}

/** The part of an update that lies beyond the clocks in `held`, with `deletions` for its own. */
export function cut(
  update: Uint8Array,
  held: Map<number, number>,
  deletions: DeleteSet,
  original: DeleteSet = Y.decodeUpdate(update).ds,
): Uint8Array {
  // An update is its structs followed by its delete set, which `diffUpdate` copies unchanged.
  const difference = Y.diffUpdate(update, Y.encodeStateVector(held));
  const structs = difference.subarray(0, difference.length - encodeDeletions(original).length);
  const tail = encodeDeletions(deletions);
  const result = new Uint8Array(structs.length + tail.length);
  result.set(structs);
  result.set(tail, structs.length);
  return result;
}

/** A snapshot is a delete set followed by a state vector, and an empty one takes one byte. */
function encodeDeletions(deletions: DeleteSet): Uint8Array {
  return Y.encodeSnapshot(Y.createSnapshot(deletions, new Map())).subarray(0, -1);
}
