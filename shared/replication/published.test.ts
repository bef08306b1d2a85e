import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { EMPTY_APP } from '../model/app';
import { editionDoc, editionIn } from './published';

const editionWith = (key) => ({ key, version: 1, definition: EMPTY_APP.definition });

/** What the Yjs handshake sends to a device. */
function missing(server, device) {
  return Y.encodeStateAsUpdate(server, Y.encodeStateVector(device));
}

test('a device that has the edition is sent none of it', () => {
  const edition = editionWith(2 ** 48 - 1);
  expect(Y.decodeUpdate(missing(editionDoc(edition), editionDoc(edition))).structs).toEqual([]);
});

test.each([undefined, editionWith(1)])('a device that lacks the edition gets it', (held) => {
  const [edition, device] = [editionWith(2 ** 48 - 1), editionDoc(held)];
  expect(editionIn(device, edition.key)).toBeUndefined();
  Y.applyUpdate(device, missing(editionDoc(edition), device));
  expect(editionIn(device, edition.key)).toEqual(edition);
});
