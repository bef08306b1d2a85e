import * as Y from 'yjs';
import type { AppDefinition } from '../model/app-file';

/** A published app as devices get it. `key` is a hash, so equal keys mean equal contents. */
export interface Edition {
  readonly key: number;
  readonly version: number;
  readonly definition: AppDefinition;
}

/**
 * The Y.Doc of the sync connection. Both sides build it in the same way from the edition that
 * they hold, so the ordinary Yjs handshake moves the app only when the device lacks it.
 */
export function editionDoc(edition: Edition | undefined): Y.Doc {
  const doc = new Y.Doc();
  if (!edition) return doc;
  const ownId = doc.clientID;
  doc.clientID = edition.key;
  doc.getMap('editions').set(String(edition.key), JSON.stringify(edition));
  doc.clientID = ownId;
  return doc;
}

export function editionIn(doc: Y.Doc, key: number): Edition | undefined {
  const json = doc.getMap<string>('editions').get(String(key));
  return json === undefined ? undefined : (JSON.parse(json) as Edition);
}
