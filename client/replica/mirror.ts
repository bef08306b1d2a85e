import { v7 as uuid } from 'uuid';
import { isGranted, rightsOn } from '#shared/access/rights';
import { compileApp, EMPTY_APP, type App } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import type { InboxEntry } from '#shared/model/inbox';
import type { Person, User } from '#shared/model/user';
import type { Edition } from '#shared/replication/published';
import { Confirmed } from './confirmed';
import type {
  Context,
  DeviceDatabase,
  Draft,
  OutboxItem,
  Owed,
  Progress,
  Tables,
} from './database';
import { LoadedPage } from './page';

const PAGES_AT_ONCE = 25;

interface Reading {
  readonly progress: Progress;
  readonly context?: Context;
  readonly synced?: { pages: LoadedPage[]; keys: number[]; inbox: InboxEntry[] };
  readonly outbox: OutboxItem[];
  readonly drafts: Draft[];
  readonly owed: Owed[];
}

/**
 * The device's database in memory. Every change goes to the database first and comes back through
 * `read`, in this tab as in any other, so memory never holds what the disk does not. A write that
 * has ended may note what it stored, and `read` then need not fetch that.
 */
export class Mirror {
  readonly confirmed = new Confirmed();
  progress: Progress = { device: '', revision: -1, isFilled: false };
  edition: Edition | undefined;
  app: App = EMPTY_APP;
  people: ReadonlyMap<string, Person> = new Map();
  outbox: readonly OutboxItem[] = [];
  drafts: ReadonlyMap<string, Draft> = new Map();
  inbox: readonly InboxEntry[] = [];
  owed: ReadonlyMap<string, Owed> = new Map();
  #notedPages: { revision: number; pages: LoadedPage[] } | undefined;
  #notedWork: Pick<Reading, 'outbox' | 'drafts'> | undefined;
  /** Of the outbox's latest item as last seen, even if that has since had its verdict. */
  #lastPosition: number | undefined;

  constructor(
    readonly database: DeviceDatabase,
    /** As known at sign-in, until the server says otherwise. */
    public user: User,
  ) {}

  notePages(revision: number, pages: LoadedPage[]): void {
    this.#notedPages = { revision, pages };
  }

  /** For a write that changed nothing but a document's draft, and the end of the outbox. */
  noteWork(document: string, draft: Draft | undefined, queued: readonly OutboxItem[] = []): void {
    // After a gap in the positions, another tab has queued something that has to be read.
    if (queued[0] && queued[0].position - 1 !== this.#lastPosition) return;
    const drafts = new Map(this.drafts);
    if (draft) drafts.set(document, draft);
    else drafts.delete(document);
    this.#notedWork = { outbox: [...this.outbox, ...queued], drafts: [...drafts.values()] };
  }

  async read(): Promise<Reading> {
    const { database, progress } = this;
    const noted = this.#notedWork;
    this.#notedWork = undefined;
    if (noted) return { ...noted, progress, owed: [...this.owed.values()] };

    // One transaction, so that a result and the removal of its command are seen together.
    const reading = await database.transaction('r', database.tables, (it) => this.#readChanges(it));
    if (reading) return reading;
    await database.transaction('rw', database.progress, async (tables) => {
      const fresh = { device: uuid(), revision: 0, isFilled: false };
      if (!(await tables.progress.get(0))) await tables.progress.put(fresh, 0);
    });
    return this.read();
  }

  adopt({ progress, context, synced, outbox, drafts, owed }: Reading): void {
    if (progress.device !== this.progress.device) this.#lastPosition = undefined;
    this.#lastPosition = outbox.at(-1)?.position ?? this.#lastPosition;
    this.progress = progress;
    this.outbox = outbox;
    this.drafts = new Map(drafts.map((draft) => [draft.document, draft]));
    this.owed = new Map(owed.map((each) => [each.document, each]));
    if (synced) {
      this.confirmed.update(synced.pages, synced.keys);
      this.inbox = synced.inbox;
    }
    if (!context) return;
    const { edition, user, people = [] } = context;
    if (edition && edition.key !== this.edition?.key) {
      this.edition = edition;
      this.app = compileApp(edition.definition, edition.version);
    }
    this.user = user ?? this.user;
    this.people = new Map(people.map((person) => [person.username, person]));
  }

  awaitsUser(document: Document): boolean {
    const { app, user } = this;
    const actions = [...(app.types.get(document.type)?.actions.values() ?? [])];
    const rights = actions.length > 0 ? rightsOn(app, user, document) : undefined;
    const moves = actions.filter(({ kind, to }) => kind === 'user' && to);
    return !!rights && moves.some((it) => isGranted(it, document.status, user, rights));
  }

  async #readChanges(tables: Tables): Promise<Reading | undefined> {
    const progress = await tables.progress.get(0);
    if (!progress) return undefined;
    // A new device id means that the browser wiped its storage, and nothing known still holds.
    const known = progress.device === this.progress.device ? this.progress : undefined;
    const [cursor, old] = [progress.cursor, known?.cursor];
    const isSameContext = cursor?.edition === old?.edition && cursor?.people === old?.people;
    const [context, synced, outbox, drafts, owed] = await Promise.all([
      isSameContext ? undefined : tables.context.get(0),
      progress.revision === known?.revision ? undefined : this.#readSynced(tables, known, progress),
      this.#readOutbox(tables, known ? this.outbox : []),
      tables.drafts.toArray(),
      tables.owed.toArray(),
    ]);
    return { progress, context, synced, outbox, drafts, owed };
  }

  async #readSynced(
    tables: Tables,
    known: Progress | undefined,
    now: Progress,
  ): Promise<Reading['synced']> {
    const { pages, inbox } = tables;
    const keys = await pages.toCollection().primaryKeys();
    const changed = known
      ? this.#readPagesBetween(tables, known, now)
      : this.#readAllPages(tables, keys);
    return { pages: await changed, keys, inbox: await inbox.toArray() };
  }

  async #readPagesBetween(
    tables: Tables,
    known: Progress,
    { revision }: Progress,
  ): Promise<LoadedPage[]> {
    const own = this.#notedPages;
    this.#notedPages = undefined;
    if (own?.revision === revision && revision === known.revision + 1) return own.pages;
    const pages = await tables.pages.where('revision').above(known.revision).toArray();
    return pages.map((page) => new LoadedPage(page));
  }

  /** In parts, so that the browser is fetching the next while this tab takes in the last. */
  async #readAllPages(tables: Tables, keys: readonly number[]): Promise<LoadedPage[]> {
    const starts = keys.filter((_key, index) => index % PAGES_AT_ONCE === 0);
    const parts = starts.map((start) =>
      tables.pages
        .where('key')
        .aboveOrEqual(start)
        .limit(PAGES_AT_ONCE)
        .toArray((part) => part.map((page) => new LoadedPage(page))),
    );
    return (await Promise.all(parts)).flat();
  }

  /** Items never change and positions only grow, so just the new ones need reading. */
  async #readOutbox(tables: Tables, known: readonly OutboxItem[]): Promise<OutboxItem[]> {
    const { outbox } = tables;
    const positions = new Set(await outbox.toCollection().primaryKeys());
    const last = known.at(-1)?.position ?? 0;
    const added = await outbox.where('position').above(last).toArray();
    return [...known.filter(({ position }) => positions.has(position)), ...added];
  }
}
