import { Dexie, type Table } from 'dexie';
import * as Y from 'yjs';

/** Past this many, the stored updates are joined into one when the studio opens. */
const MOST_UPDATES = 200;

/** Keeps a draft's Yjs updates on the device, so that it opens and can be edited offline. */
export class DraftStore extends Dexie {
  declare readonly updates: Table<Uint8Array, number>;

  constructor(username: string) {
    super(`docket-draft:${username}`, { chromeTransactionDurability: 'strict', cache: 'disabled' });
    this.version(1).stores({ updates: '++' });
  }

  /** Fills `doc` from the device, and from then on stores each update that it gets. */
  async keep(doc: Y.Doc, onError: (error: unknown) => void): Promise<void> {
    await this.transaction('rw', this.updates, async () => {
      const updates = await this.updates.toArray();
      doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)), this);
      if (updates.length <= MOST_UPDATES) return;
      await this.updates.clear();
      await this.updates.add(Y.encodeStateAsUpdate(doc));
    });
    doc.on('update', (update) => this.updates.add(update).catch(onError));
  }
}
