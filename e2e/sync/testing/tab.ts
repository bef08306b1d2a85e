import { IDBKeyRange } from 'fake-indexeddb';
import { openReplica } from '../../../client/replica/open';

const describe = async () => ({
  name: 'Android tablet',
  version: '0.1.0+B4x9kQ2m',
  free: 12_000,
  persistent: true,
});

/** One page of a device's browser, with a real replica in it. It is that replica's `Tabs` too. */
export class Tab {
  isAlive = true;
  verdicts = [];
  #transactions = new Set();

  constructor(readonly device) {}

  async open() {
    const { device } = this;
    const indexedDB = { open: (...name) => this.#openDatabase(...name) };
    this.replica = await openReplica({
      user: device.world.server.users.get(device.username),
      storage: { indexedDB, IDBKeyRange },
      tabs: this,
      now: () => device.world.server.now + device.clockError,
      report: (error) => this.isAlive && device.world.errors.push(error),
    });
    this.replica.onVerdict((verdict) => this.verdicts.push(verdict));
    this.replica.subscribe(() => this.isAlive && device.world.emit('change', this));
    await this.connect();
    return this;
  }

  connect() {
    const { token, WebSocket } = this.device;
    return this.replica.connect({ origin: 'ws://docket.test', token, WebSocket, describe });
  }

  /** As when the browser kills the page: unfinished writes roll back, and no one is told. */
  kill() {
    this.isAlive = false;
    for (const transaction of this.#transactions) abort(transaction);
    void this.replica.close();
  }

  type(document, fields, type) {
    return this.replica.setDraft(this.#subject(document, type), fields);
  }

  /** Taps Save or, with `action`, that action's button. */
  send(document, request = {}) {
    return this.replica.send({ ...this.#subject(document, request.type), ...request });
  }

  async save(document, fields, type) {
    await this.type(document, fields, type);
    return this.send(document);
  }

  post(message) {
    if (!this.isAlive) return;
    for (const tab of this.device.tabs.filter((other) => other !== this)) {
      setImmediate(() => tab.isAlive && tab.hear?.(structuredClone(message)));
    }
  }

  listen(listener) {
    this.hear = listener;
  }

  awaitLead(lead) {
    this.lead = lead;
    this.device.join(this);
  }

  close() {
    this.isAlive = false;
    this.device.leave(this);
  }

  /** Naming a type makes it a new document. */
  #subject(document, newType) {
    if (newType) return { type: newType, document, isNew: true };
    const draft = this.replica.draft(document);
    const type = draft?.type ?? this.replica.document(document).type;
    return { type, document, isNew: draft?.isNew ?? false };
  }

  #openDatabase(...name) {
    const request = this.device.indexedDB.open(...name);
    request.addEventListener('success', () => {
      const database = request.result;
      const begin = database.transaction.bind(database);
      database.transaction = (...scope) => this.#watch(begin(...scope));
    });
    return request;
  }

  #watch(transaction) {
    const isRefused = this.device.isFull && transaction.mode === 'readwrite';
    if (!this.isAlive || isRefused) queueMicrotask(() => abort(transaction));
    this.#transactions.add(transaction);
    for (const end of ['complete', 'abort']) {
      transaction.addEventListener(end, () => this.#transactions.delete(transaction));
    }
    return transaction;
  }
}

function abort(transaction) {
  try {
    transaction.abort();
  } catch (error) {
    // It had ended, and its event was still to come.
    if (error.name !== 'InvalidStateError') throw error;
  }
}
