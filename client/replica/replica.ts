import type { Preview } from '#shared/engine/preview';
import type { App } from '#shared/model/app';
import type { Command, Verdict } from '#shared/model/command';
import type { Document, Values } from '#shared/model/document';
import type { InboxEntry } from '#shared/model/inbox';
import type { Problem } from '#shared/model/problem';
import type { Person, User } from '#shared/model/user';
import { comment, type Remark } from './comment';
import type { Endpoint } from './connection';
import { DeviceDatabase, type Draft, type Owed } from './database';
import { Device } from './device';
import { Drafts, type Subject } from './drafts';
import { loadPreview } from './engine';
import type { DeviceFiles } from './files/device-files';
import { isSending } from './files/owed';
import { Link } from './link';
import { Mirror } from './mirror';
import { openEntries } from './outbox';
import { send, type Request, type Sent } from './send';
import { applyEntry, correctEntry, discardEntry } from './settle';
import type { ConnectionState } from './syncer';
import { browserTabs, type Tabs } from './tabs';
import type { Storage } from './versioned';

/** Where a document's latest work is. `unstored` is typed but not yet on the device's disk. */
export type SyncState = 'unstored' | 'device' | 'sending' | 'received' | 'attention';

export interface ReplicaOptions {
  readonly user: User;
  /** Another tab runs a later build, so this replica has closed. Nothing more may be typed. */
  onSuperseded?(): void;
  /** A tab of an earlier build has yet to make way. */
  onBlocked?(): void;
  /** The rest default to the browser's own. */
  readonly storage?: Storage;
  readonly tabs?: Tabs;
  now?(): number;
  report?(error: unknown): void;
}

/**
 * One user's documents on this device: all that the screens read, and all that they can do.
 * Reads are synchronous and include the outbox's predicted effects. Nothing here needs a network.
 */
export class Replica {
  readonly #device: Device;
  readonly #drafts: Drafts;
  readonly #link: Link;
  readonly #verdictListeners = new Set<(verdict: Verdict) => void>();
  #borrowings = 0;

  static async open(options: ReplicaOptions): Promise<Replica> {
    const { user, storage, now = Date.now, report = console.error } = options;
    const database = new DeviceDatabase(user.username, storage);
    database.on('blocked', () => options.onBlocked?.());
    const tabs = options.tabs ?? browserTabs(database.name);
    const onChange = (): void => tabs.post({ kind: 'changed' });
    const device = new Device(new Mirror(database, user), { now, report, onChange });
    await device.refresh();
    // Fails if a later build has upgraded it during that reading.
    await database.open();
    const replica = new Replica(device, tabs);
    database.onUpgrade(() => replica.#makeWay(options));
    return replica;
  }

  private constructor(device: Device, tabs: Tabs) {
    this.#device = device;
    this.#drafts = new Drafts(device);
    this.#link = new Link(device, tabs, (verdicts) => {
      for (const verdict of verdicts) {
        this.giveBack(verdict.document);
        for (const listener of this.#verdictListeners) listener(verdict);
      }
    });
  }

  /** Starts syncing. Called again with a new token after a new sign-in. */
  connect(endpoint: Endpoint): Promise<void> {
    return this.#link.connect(endpoint);
  }

  /** For when the browser says that the network is back. */
  retryNow(): void {
    this.#link.retryNow();
  }

  async close(): Promise<void> {
    this.#link.close();
    await this.#device.close();
  }

  /** Leaves the syncing to other tabs, for good. */
  standDown(): void {
    this.#link.close();
  }

  /** Whether all that has been typed is on disk, so that the page could end without loss. */
  get isAllStored(): boolean {
    return this.#drafts.isAllStored;
  }

  /** The listener is called whenever any read below may give something new. */
  subscribe(listener: () => void): () => void {
    return this.#device.subscribe(listener);
  }

  /** Every tab hears every verdict of the device. */
  onVerdict(listener: (verdict: Verdict) => void): () => void {
    this.#verdictListeners.add(listener);
    return () => this.#verdictListeners.delete(listener);
  }

  get connection(): ConnectionState {
    return this.#link.state;
  }

  /** False until the first sync has ended. Lists fill before that. */
  get isFilled(): boolean {
    return this.#device.mirror.progress.isFilled;
  }

  get app(): App {
    return this.#device.mirror.app;
  }

  get user(): User {
    return this.#device.mirror.user;
  }

  get people(): ReadonlyMap<string, Person> {
    return this.#device.mirror.people;
  }

  /** Commands that have no verdict yet, oldest first. */
  get outbox(): Command[] {
    return this.#device.mirror.outbox.map(({ command }) => command);
  }

  get drafts(): Draft[] {
    return [...this.#device.mirror.drafts.values()];
  }

  /** Every draft as its form shows it, even where the device could not store that. */
  get typed(): Draft[] {
    return this.#drafts.all();
  }

  /** For taking stock of the device itself. Screens of documents have no need of it. */
  get device(): Pick<Device, 'mirror' | 'isFull'> {
    return this.#device;
  }

  /** The files that are still to be uploaded, by document. */
  get owed(): ReadonlyMap<string, Owed> {
    return this.#device.mirror.owed;
  }

  get inbox(): InboxEntry[] {
    return openEntries(this.#device);
  }

  document(id: string): Document | undefined {
    return this.#device.prediction.get(id);
  }

  /** In no particular order, and as a rule the same array until something in it changes. */
  documents(type: string): readonly Document[] {
    return this.#device.prediction.list(type);
  }

  /** False where the rest of a type can only be browsed online. */
  holdsAll(type: string): boolean {
    return this.#device.prediction.holdsAll(type);
  }

  /** Lets a document that was fetched online be opened and worked on like any other. */
  borrow(document: Document): void {
    this.#device.borrowed.set(document.id, document);
    this.#borrowings += 1;
    this.#device.notify();
  }

  giveBack(id: string): void {
    if (!this.#device.borrowed.delete(id)) return;
    this.#borrowings += 1;
    this.#device.notify();
  }

  /** No sync keeps such a document up to date. */
  isBorrowed(id: string): boolean {
    return this.#device.borrowed.has(id) && !this.#device.mirror.confirmed.get(id);
  }

  /** Whether the user's own access groups let them move a document on. Being admin does not. */
  awaitsUser(document: Document): boolean {
    return this.#device.mirror.awaitsUser(document);
  }

  syncState(id: string): SyncState {
    const { outbox, drafts, owed } = this.#device.mirror;
    if (!this.#drafts.isStored(id) || this.#drafts.isAwaiting(id)) return 'unstored';
    if (this.inbox.some(({ command }) => command.document === id)) return 'attention';
    if (drafts.has(id)) return 'device';
    const isQueued = outbox.some(({ command }) => command.document === id);
    if (!isQueued && !isSending(owed.get(id))) return owed.has(id) ? 'device' : 'received';
    return ['online', 'syncing'].includes(this.connection) ? 'sending' : 'device';
  }

  /** Whether a queued command's outcome is one that only the server can know. */
  isUndecided(id: string): boolean {
    return this.#device.prediction.undecided.has(id);
  }

  /** An input shows the draft's value where there is one, and otherwise the preview's. */
  draft(id: string): Draft | undefined {
    return this.#drafts.get(id);
  }

  /** Call at each keystroke, with whole values as typed. Rejects if the device cannot store them. */
  setDraft(subject: Subject, fields: Values): Promise<void> {
    return this.#drafts.set(subject, fields);
  }

  /** For slow work that ends in `setDraft`. Until then the document is unstored, and `send` waits. */
  prepareDraft(id: string, work: () => Promise<void>): Promise<void> {
    return this.#drafts.prepare(id, work);
  }

  async files(): Promise<DeviceFiles> {
    const { DeviceFiles } = await import('./files/device-files');
    return new DeviceFiles(this.#device, this.#link.token);
  }

  discardDraft(id: string): Promise<void> {
    return this.#drafts.discard(id);
  }

  /** Changes with all that a preview depends on, apart from its draft. */
  get previewKey(): string {
    const { progress, outbox } = this.#device.mirror;
    const minute = Math.floor(this.#device.now() / 60_000);
    return [
      progress.device,
      progress.revision,
      outbox.at(-1)?.position,
      this.#borrowings,
      minute,
    ].join();
  }

  /** The form for a document, with its draft. */
  async preview(subject: Subject): Promise<Preview | undefined> {
    const preview = await loadPreview();
    const { fields, base } = this.draft(subject.document) ?? {};
    const host = this.#device.prediction.host(new Date(this.#device.now()).toISOString());
    return preview({ ...subject, fields, base }, this.user, host);
  }

  /**
   * Queues the draft with a save, an action or a delete, and resolves once that is on disk.
   * A problem with a `question` asks for the same request again, with the answer.
   */
  async send(request: Request): Promise<Sent> {
    const seen = this.#device.prediction.confirmed(request.document)?.version;
    await this.#drafts.prepared(request.document);
    return this.#drafts.handOver(request.document, async () => {
      let sent: Sent | undefined;
      while (!sent) {
        sent = await this.#device.change(() =>
          send(this.#device, { seenVersion: seen, ...request }),
        );
      }
      return sent;
    });
  }

  /** Leaves the document's draft alone. With a problem, nothing was queued. */
  comment(remark: Remark): Promise<Problem | undefined> {
    return this.#device.change(() => comment(this.#device, remark));
  }

  /** "Try again" for a refusal, and "use mine" for a clash. */
  applyEntry(entry: InboxEntry, answers?: Command['answers']): Promise<void> {
    return this.#device.change(() => applyEntry(this.#device, entry, answers));
  }

  /** Puts the entry's values in the document's draft, for the user to correct and send. */
  correctEntry(entry: InboxEntry): Promise<void> {
    return correctEntry(this.#device, this.#drafts, entry);
  }

  discardEntry(entry: InboxEntry): Promise<void> {
    return this.#device.change(() => discardEntry(this.#device, entry));
  }

  /** The upgrade waits for as long as anything that was typed here is not on disk (G1). */
  #makeWay({ onSuperseded }: ReplicaOptions): void {
    const stop = this.subscribe(() => {
      if (!this.isAllStored) return;
      stop();
      onSuperseded?.();
      void this.close();
    });
    this.#device.notify();
  }
}
