import type { Preview } from '#shared/engine/preview';
import type { App } from '#shared/model/app';
import type { Command, Verdict } from '#shared/model/command';
import type { Document, Values } from '#shared/model/document';
import type { InboxEntry } from '#shared/model/inbox';
import type { Problem } from '#shared/model/problem';
import type { Person, User } from '#shared/model/user';
import { comment, type Remark } from './comment';
import type { Endpoint } from './connection';
import type { Draft, Owed } from './database';
import type { Device } from './device';
import { Drafts, type Subject } from './drafts';
import type { DeviceFiles } from './files/device-files';
import { Link } from './link';
import { openEntries } from './outbox';
import type { Outline } from './page';
import { previewKeyOf, previewOf } from './preview';
import { send, type Request, type Sent } from './send';
import { applyEntry, correctEntry, discardEntry } from './settle';
import { syncStateOf, type SyncState } from './sync-state';
import type { ConnectionState } from './syncer';
import type { Tabs } from './tabs';

/**
 * One user's documents on this device: all that the screens read, and all that they can do.
 * Reads are synchronous and include the outbox's predicted effects. Nothing here needs a network.
 * It decides nothing itself: each member hands on to the file that has that job.
 */
export class Replica {
  readonly #device: Device;
  readonly #drafts: Drafts;
  readonly #link: Link;

  constructor(device: Device, tabs: Tabs) {
    this.#device = device;
    this.#drafts = new Drafts(device);
    this.#link = new Link(device, tabs);
    this.#link.onVerdict(({ document }) => this.giveBack(document));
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
    return this.#link.onVerdict(listener);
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

  /** The same documents, in a form that is quicker to get just after a start. */
  outlines(type: string, by: string): readonly Outline[] {
    return this.#device.prediction.outlines(type, by);
  }

  /** Readies `documents` without holding up the screen. */
  unpack(type: string): Promise<void> {
    return this.#device.mirror.confirmed.unpack(type);
  }

  /** False where the rest of a type can only be browsed online. */
  holdsAll(type: string): boolean {
    return this.#device.prediction.holdsAll(type);
  }

  /** Lets a document that was fetched online be opened and worked on like any other. */
  borrow(document: Document): void {
    this.#device.borrowed.add(document);
  }

  giveBack(id: string): void {
    this.#device.borrowed.giveBack(id);
  }

  /** No sync keeps such a document up to date. */
  isBorrowed(id: string): boolean {
    return !!this.#device.borrowed.get(id) && !this.#device.mirror.confirmed.get(id);
  }

  /** Whether the user's own access groups let them move a document on. Being admin does not. */
  awaitsUser(document: Document): boolean {
    return this.#device.mirror.awaitsUser(document);
  }

  syncState(id: string): SyncState {
    return syncStateOf(this.#drafts, this.connection, id);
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
    return this.#drafts.preparations.add(id, work);
  }

  async files(): Promise<DeviceFiles> {
    const { DeviceFiles } = await import('./files/device-files');
    return new DeviceFiles(this.#device, this.#link.token);
  }

  discardDraft(id: string): Promise<void> {
    return this.#drafts.discard(id);
  }

  get previewKey(): string {
    return previewKeyOf(this.#device);
  }

  preview(subject: Subject): Promise<Preview | undefined> {
    return previewOf(this.#drafts, subject);
  }

  send(request: Request): Promise<Sent> {
    return send(this.#drafts, request);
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
}
