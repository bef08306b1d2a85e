import type { Table } from 'dexie';
import * as Y from 'yjs';
import type { JsonObject } from '#shared/draft/cells';
import { VersionedDatabase, type Storage } from '../replica/versioned';

/** Past this many, the stored updates are joined into one when the studio opens. */
const MAX_UPDATES = 200;

/** Which draft this device holds. */
export interface Holding {
  /** Empty until the server has said it. */
  readonly identity: string;
  /** A draft that the server no longer has. */
  readonly setAside?: JsonObject;
}

/** Keeps a draft's Yjs updates on the device, so that it opens and can be edited offline. */
export class DraftStore extends VersionedDatabase {
  /** Each names its draft, since another tab may still be writing to an earlier one. */
  declare readonly updates: Table<{ identity: string; bytes: Uint8Array }, number>;
  declare readonly holding: Table<Holding, 'only'>;

  constructor(username: string, storage?: Storage) {
    super(`docket-draft:${username}`, storage);
    this.version(1).stores({ updates: '++, identity', holding: '' });
  }

  /** Fills `doc` from the device, and from then on stores each update that it gets. */
  async keep(doc: Y.Doc, onWrite: (writing: Promise<unknown>) => void): Promise<Holding> {
    const holding = await this.transaction('rw', this.updates, this.holding, async () => {
      const held = (await this.holding.get('only')) ?? { identity: '' };
      const { identity } = held;
      const updates = await this.updates.where({ identity }).toArray();
      doc.transact(() => updates.forEach(({ bytes }) => Y.applyUpdate(doc, bytes)), this);
      if (updates.length <= MAX_UPDATES) return held;
      await this.updates.clear();
      await this.updates.add({ identity, bytes: Y.encodeStateAsUpdate(doc) });
      return held;
    });
    const { identity } = holding;
    doc.on('update', (bytes) => onWrite(this.updates.add({ identity, bytes })));
    return holding;
  }

  /** Gives up the draft that is held for another. */
  turnTo(identity: string, former: JsonObject | undefined): Promise<void> {
    return this.transaction('rw', this.updates, this.holding, async () => {
      const held = await this.holding.get('only');
      await this.holding.put({ identity, setAside: former ?? held?.setAside }, 'only');
      await this.updates.where('identity').notEqual(identity).delete();
    });
  }

  async forgetSetAside(): Promise<void> {
    await this.holding.update('only', { setAside: undefined });
  }
}
