import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { openReplica } from '../../client/replica/open';

const nothing = () => undefined;
const ONLY_TAB = { post: nothing, listen: nothing, awaitLead: (lead) => lead(), close: nothing };

/** The app's own replica. To go offline, it closes and starts again from what it has stored. */
export class ReplicaDevice {
  #storage = { indexedDB: new IDBFactory(), IDBKeyRange };
  #replica;

  constructor(readonly kit) {}

  get unanswered() {
    return this.#replica.outbox.length;
  }

  get isLevel() {
    return this.#replica.connection === 'online';
  }

  get inbox() {
    return this.#replica.inbox.map(({ id }) => id);
  }

  documents(type) {
    return this.#replica.documents(type);
  }

  /** Undefined if it foresees a refusal, and queues nothing. */
  async save({ kind, type, document, action, fields }) {
    const subject = { type, document, isNew: kind === 'create' };
    if (fields) await this.#replica.setDraft(subject, fields);
    const { command } = await this.#replica.send({ ...subject, action, delete: kind === 'delete' });
    if (!command) await this.#replica.discardDraft(document);
    return command;
  }

  async goOnline() {
    const { origin, token, WebSocket } = this.kit;
    await this.#replica.connect({ origin, token, WebSocket });
  }

  async goOffline() {
    const { user, report } = this.kit;
    await this.close();
    this.#replica = await openReplica({ user, report, storage: this.#storage, tabs: ONLY_TAB });
  }

  async close() {
    await this.#replica?.close();
  }
}
