import { createContext, untrack } from 'svelte';
import { v4 as uuid } from 'uuid';
import { WebsocketProvider } from 'y-websocket';
import * as Y from 'yjs';
import type { JsonObject } from '#shared/draft/cells';
import { Draft, type Publication } from '#shared/draft/draft';
import { isPublished, restoreNames } from '#shared/draft/published-names';
import { nameIn } from '#shared/draft/read';
import { reviewDraft, type Finding, type Review } from '#shared/draft/review';
import { isSameApp } from '#shared/draft/same';
import type { DocumentType } from '#shared/model/app';
import type { User } from '#shared/model/user';
import { changesInApp } from '#shared/publish/changes';
import { CLOSE, DRAFT_PATH, SUBPROTOCOL } from '#shared/protocol/messages';
import { DraftStore } from './draft-store';
import { Presence } from './presence.svelte';

/** The whole draft is checked again only once typing pauses for this long. */
const REVIEW_AFTER_MS = 120;

export type DraftState = 'connecting' | 'live' | 'offline' | 'refused';

/**
 * One admin's seat at the draft. Screens read `file` and `review`, which are reactive, and write
 * through `draft`. An object in `file` stays the same until something in it changes.
 */
export class Studio {
  readonly draft: Draft;
  readonly presence: Presence;
  /** Undoes only this admin's own changes. */
  readonly history: Y.UndoManager;
  file = $state.raw<JsonObject>({});
  review: Review;
  published: Publication;
  state = $state<DraftState>('connecting');
  /** False until the device or the server has supplied the draft. */
  isLoaded = $state(false);
  /** The draft as this device had it, before the server replaced it by another. */
  setAside = $state.raw<JsonObject>();
  /** The device has failed to store a change. */
  isUnstored = $state(false);
  /** How many changes are on their way to the device's disk. */
  writes = $state(0);
  /** Another tab runs a later build, and has taken over what the device stores. */
  isSuperseded = $state(false);
  canUndo = $state(false);
  canRedo = $state(false);
  readonly #store: DraftStore;
  readonly #provider: WebsocketProvider;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** After `onReplaced`, a new studio opens the draft that the server has now. */
  constructor(
    readonly user: User,
    readonly onReplaced: () => void,
  ) {
    const doc = new Y.Doc();
    this.draft = new Draft(doc, { author: user.username, newId: () => uuid().slice(-12) });
    this.review = $state.raw(reviewDraft({ format: 1 }));
    this.published = $state.raw(this.draft.published);
    this.history = new Y.UndoManager(this.draft.cells);
    this.history.removeTrackedOrigin(null);
    this.history.addTrackedOrigin(this.draft);
    this.#store = new DraftStore(user.username);
    // Each change is on its way to disk as soon as it is made, and closing waits for those.
    this.#store.onUpgrade(() => {
      this.isSuperseded = true;
      this.close();
    });
    const origin = location.origin.replace('http', 'ws');
    this.#provider = new WebsocketProvider(origin, DRAFT_PATH.slice(1), doc, {
      connect: false,
      disableBc: true,
    });
    this.presence = new Presence(this.#provider.awareness, user);
    this.#listen();
  }

  async open(): Promise<void> {
    const holding = await this.#store.keep(this.draft.doc, (writing) => this.#follow(writing));
    this.#provider.params = { identity: holding.identity };
    this.setAside = holding.setAside;
    if (this.draft.cells.size > 0) this.#show();
  }

  async #follow(writing: Promise<unknown>): Promise<void> {
    // A change may be made inside an effect, which must not come to depend on this count.
    untrack(() => (this.writes += 1));
    await writing.catch(() => (this.isUnstored = true));
    this.writes -= 1;
  }

  /** Called again with a new token after a new sign-in. */
  connect(token: string): void {
    this.#provider.protocols = [SUBPROTOCOL, token];
    this.#provider.connect();
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#provider.destroy();
    this.draft.doc.destroy();
    this.#store.close();
  }

  /** Makes `work` an undo step of its own, however soon it follows another. */
  edit<T>(work: (draft: Draft) => T): T {
    this.history.stopCapturing();
    const result = this.draft.transact(() => work(this.draft));
    this.history.stopCapturing();
    return result;
  }

  /** Makes the draft say what a file says, in one step that can be undone. */
  load(file: JsonObject): void {
    const addresses = changesInApp(this.file, file).map(({ address }) => address);
    this.edit((draft) => draft.adopt(file, addresses));
  }

  /** Makes it the draft again, as a change of this admin's that can be undone. */
  async bringBack(file: JsonObject): Promise<void> {
    this.load(file);
    await this.forgetSetAside();
  }

  async forgetSetAside(): Promise<void> {
    await this.#store.forgetSetAside();
    this.setAside = undefined;
  }

  /** Reactive. Undefined once the node has been removed. */
  node(id: string): JsonObject | undefined {
    return this.file && this.draft.node(id);
  }

  /** Reactive. What a type's node came to when the draft was last checked. */
  compiledType(node: string): DocumentType | undefined {
    return this.review.app.types.get(nameIn(this.node(node)));
  }

  /** Reactive. */
  isPublished(node: string): boolean {
    return !!this.file && !!this.published && isPublished(this.draft, node);
  }

  /** Reactive. The faults of a node itself, or of just one of its settings. */
  faultsAt(node: string, key?: string): Finding[] {
    return this.review.faults.filter(
      (it) => it.node === node && (key ?? it.path[0]) === it.path[0],
    );
  }

  #listen(): void {
    const { draft, history } = this;
    draft.doc.on('update', () => {
      const isNewVersion = draft.published.version !== this.published.version;
      this.file = draft.file;
      this.published = draft.published;
      if (isNewVersion) queueMicrotask(() => this.#followPublication());
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => (this.review = reviewDraft(draft.file)), REVIEW_AFTER_MS);
    });
    for (const event of ['stack-item-added', 'stack-item-popped', 'stack-cleared'] as const) {
      history.on(event, () => {
        this.canUndo = history.canUndo();
        this.canRedo = history.canRedo();
      });
    }
    this.#provider.on('sync', (isSynced) => {
      this.state = isSynced ? 'live' : 'offline';
      if (isSynced && !this.isLoaded) this.#show();
      const isNothingLost = isSynced && this.setAside && isSameApp(this.setAside, draft.file);
      if (isNothingLost) this.forgetSetAside().catch(() => (this.isUnstored = true));
    });
    this.#provider.on('connection-error', () => (this.state = 'offline'));
    this.#provider.on('closed', ({ code, reason }) => {
      if (code !== CLOSE.otherDraft) this.state = 'refused';
      else this.#turnTo(reason).catch(() => (this.isUnstored = true));
    });
  }

  /** Publishing rewrites cells, after which Undo would pass over a step and take back an older one. */
  #followPublication(): void {
    // What the device has stored comes in first, and has been through this.
    if (this.#provider.wsconnected) restoreNames(this.draft, this.user.username);
    this.history.clear();
  }

  async #turnTo(identity: string): Promise<void> {
    // Even a draft that was published may be of a version that a restore has taken away (G11).
    const { file, published } = this.draft;
    const known = this.setAside ? published.file : { format: 1 };
    await this.#store.turnTo(identity, isSameApp(file, known) ? undefined : file);
    this.onReplaced();
  }

  #show(): void {
    const { draft } = this;
    // Under no origin of the draft's, so that it is neither undone nor anybody's change.
    if (draft.file.format === undefined) {
      draft.doc.transact(() => draft.replace({ ...draft.file, format: 1 }));
    }
    this.file = draft.file;
    this.review = reviewDraft(draft.file);
    this.isLoaded = true;
  }
}

export const [useStudio, provideStudio] = createContext<Studio>();
