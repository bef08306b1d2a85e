import type { DBSchema } from 'idb';
import * as Y from 'yjs';
import type { JsonObject } from '#shared/draft/cells';
import { IndexedDatabase } from '../replica/indexed-database';

/** Past this many, the stored updates are joined into one when the studio opens. */
const MOST_UPDATES = 200;

/** Which draft this device holds. */
export interface Holding {
  /** Empty until the server has said it. */
  readonly identity: string;
  /** What was not yet published of a draft that the server no longer has. */
  readonly setAside?: JsonObject;
}

interface Schema extends DBSchema {
  /** Each names its draft, since another tab may still be writing to an earlier one. */
  updates: {
    key: number;
    value: { identity: string; bytes: Uint8Array };
    indexes: { identity: string };
  };
  holding: { key: 'only'; value: Holding };
}

/** Keeps a draft's Yjs updates on the device, so that it opens and can be edited offline. */
export class DraftStore extends IndexedDatabase<Schema> {
  constructor(username: string) {
    const updates = { autoIncrement: true, indexes: ['identity'] };
    super(`docket-draft:${username}`, { updates, holding: {} });
  }

  /** Fills `doc` from the device, and from then on stores each update that it gets. */
  async keep(doc: Y.Doc, onError: (error: unknown) => void): Promise<Holding> {
    const kept = await this.write(['updates', 'holding'], async ({ updates, holding }) => {
      const held = (await holding.get('only')) ?? { identity: '' };
      const { identity } = held;
      const all = await updates.index('identity').getAll(identity);
      doc.transact(() => all.forEach(({ bytes }) => Y.applyUpdate(doc, bytes)), this);
      if (all.length <= MOST_UPDATES) return held;
      await updates.clear();
      await updates.add({ identity, bytes: Y.encodeStateAsUpdate(doc) });
      return held;
    });
    const { identity } = kept;
    doc.on('update', (bytes) => {
      this.write(['updates'], ({ updates }) => updates.add({ identity, bytes })).catch(onError);
    });
    return kept;
  }

  /** Gives up the draft that is held for another. */
  turnTo(identity: string, unpublished: JsonObject | undefined): Promise<void> {
    return this.write(['updates', 'holding'], async ({ updates, holding }) => {
      const held = await holding.get('only');
      await holding.put({ identity, setAside: unpublished ?? held?.setAside }, 'only');
      for await (const cursor of updates) {
        if (cursor.value.identity !== identity) await cursor.delete();
      }
    });
  }

  forgetSetAside(): Promise<void> {
    return this.write(['holding'], async ({ holding }) => {
      const held = await holding.get('only');
      if (held) await holding.put({ identity: held.identity }, 'only');
    });
  }
}
