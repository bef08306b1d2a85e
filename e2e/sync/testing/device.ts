import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { DeviceDatabase } from '../../../client/replica/database';
import { Tab } from './tab';

/** A tablet: storage that outlives its pages, a clock, a sign-in, and tabs that take turns to lead. */
export class Device {
  indexedDB = new IDBFactory();
  tabs = [];
  clockError = 0;
  isReachable = true;
  /** Every write to its storage fails. */
  isFull = false;
  /** Without Web Locks, every tab leads. */
  hasLocks = true;

  constructor(
    readonly world,
    readonly username,
  ) {
    this.token = world.server.issueToken(username);
    this.WebSocket = world.network.socketClassFor(this);
  }

  /** The tab that leads. */
  get tab() {
    return this.tabs[0];
  }

  get replica() {
    return this.tab.replica;
  }

  get wires() {
    return this.world.network.wires.filter((wire) => wire.device === this);
  }

  get wire() {
    return this.wires.at(-1);
  }

  openTab() {
    return new Tab(this).open();
  }

  kill() {
    for (const tab of this.tabs.toReversed()) tab.kill();
    for (const wire of this.wires) wire.abandon();
  }

  restart() {
    this.kill();
    return this.openTab();
  }

  goOffline() {
    this.isReachable = false;
    for (const wire of this.wires) wire.cut();
  }

  async goOnline() {
    this.isReachable = true;
    await this.world.settle();
  }

  async signIn() {
    this.token = this.world.server.issueToken(this.username);
    for (const tab of this.tabs) await tab.connect();
  }

  /** Every row in its storage, by table. */
  async stored() {
    const read = async (table) => [table.name, await table.toArray()];
    return Object.fromEntries(await this.#forEachTable(read));
  }

  /** As when the browser clears the site's data under an open page. */
  async wipe() {
    await this.#forEachTable((table) => table.clear());
  }

  join(tab) {
    this.tabs.push(tab);
    if (this.tabs.length === 1 || !this.hasLocks) this.#grantLead(tab);
  }

  leave(tab) {
    const wasLeading = tab === this.tab;
    this.tabs = this.tabs.filter((other) => other !== tab);
    if (wasLeading && this.tab && this.hasLocks) this.#grantLead(this.tab);
  }

  async #forEachTable(work) {
    const database = new DeviceDatabase(this.username, { indexedDB: this.indexedDB, IDBKeyRange });
    await database.open();
    const results = await database.transaction('rw', database.tables, () =>
      Promise.all(database.tables.map(work)),
    );
    database.close();
    return results;
  }

  #grantLead(tab) {
    setImmediate(() => tab.isAlive && tab.lead());
  }
}
