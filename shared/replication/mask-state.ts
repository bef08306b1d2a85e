import { unpack, updateOf } from './segments';

/**
 * Makes a Yjs update of just what was written under the `visible` client ids (G6). Even the
 * deleted ranges of a hidden field stay behind: they would tell how often and how much it changed.
 */
export function maskState(packed: Uint8Array, visible: ReadonlySet<number>): Uint8Array {
  return updateOf(unpack(packed).filter(({ client }) => visible.has(client)));
}
