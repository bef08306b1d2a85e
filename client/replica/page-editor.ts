import * as decoding from 'lib0/decoding';
import * as encoding from 'lib0/encoding';
import type { App } from '#shared/model/app';
import { titleFields } from '#shared/model/titles';
import type { Whole } from '#shared/protocol/messages';
import type { Confirmed } from './confirmed';
import type { DeviceDatabase, Page, PageStates } from './database';
import { LoadedPage, pageTexts, type Shelf } from './page';

/** Large enough to make a first sync quick, and small enough to rewrite for one change. */
const PAGE_SIZE = 100;

interface OpenPage extends Shelf {
  readonly wholes: Map<string, Whole>;
}

export interface PageWrites {
  readonly pages: Page[];
  /** The same pages, as they would be read back. */
  readonly loaded: LoadedPage[];
  readonly states: PageStates[];
  readonly emptied: number[];
}

/** The field by which a list of the type is sorted when it opens. */
function sortedBy(app: App, name: string): string | undefined {
  const type = app.types.get(name);
  return type && titleFields(type)[0]?.name;
}

/** Works out which pages a series of changes rewrites. It only reads; the caller writes. */
export class PageEditor {
  readonly #open = new Map<number, OpenPage>();
  /** Where a document is now, if that is no longer where `confirmed` has it. */
  readonly #moved = new Map<string, OpenPage | undefined>();
  /** By type and round, the page that new documents go to. */
  readonly #filling = new Map<string, OpenPage>();
  #lastKey: number;

  constructor(
    readonly database: DeviceDatabase,
    readonly confirmed: Confirmed,
  ) {
    this.#lastKey = Math.max(0, ...confirmed.pages.keys());
  }

  async get(id: string): Promise<Whole | undefined> {
    return (await this.#pageOf(id))?.wholes.get(id);
  }

  async put(whole: Whole, round: string): Promise<void> {
    const { id, type } = whole.document;
    let page = await this.#pageOf(id);
    if (page?.round !== round) {
      page?.wholes.delete(id);
      page = await this.#pageWithRoom(type, round);
      this.#moved.set(id, page);
    }
    page.wholes.set(id, whole);
  }

  async remove(id: string): Promise<void> {
    (await this.#pageOf(id))?.wholes.delete(id);
    this.#moved.set(id, undefined);
  }

  /** Drops what the server did not send again in the round that has now ended. */
  sweep(roundOf: (type: string) => string | undefined): void {
    for (const { key, type, round } of this.#shelves()) {
      if (round !== roundOf(type)) this.#open.set(key, { key, type, round, wholes: new Map() });
    }
  }

  writes(revision: number, app: App): PageWrites {
    const writes: PageWrites = { pages: [], loaded: [], states: [], emptied: [] };
    for (const { key, type, round, wholes } of this.#open.values()) {
      if (wholes.size === 0) {
        writes.emptied.push(key);
        continue;
      }
      const documents = Array.from(wholes.values(), (whole) => whole.document);
      const encoder = encoding.createEncoder();
      for (const { state } of wholes.values()) encoding.writeVarUint8Array(encoder, state);
      const page = { key, type, round, revision, ...pageTexts(documents, sortedBy(app, type)) };
      writes.pages.push(page);
      writes.loaded.push(new LoadedPage(page, documents));
      writes.states.push({ key, bytes: encoding.toUint8Array(encoder) });
    }
    return writes;
  }

  #shelves(): Shelf[] {
    return [...this.confirmed.pages.values(), ...this.#open.values()];
  }

  async #pageOf(id: string): Promise<OpenPage | undefined> {
    const shelf = this.#moved.has(id) ? this.#moved.get(id) : this.confirmed.pageOf(id);
    return shelf && this.#opened(shelf);
  }

  async #pageWithRoom(type: string, round: string): Promise<OpenPage> {
    const filling = this.#filling.get(`${type} ${round}`);
    if (filling && filling.wholes.size < PAGE_SIZE) return filling;

    const sizeOf = (key: number): number =>
      this.#open.get(key)?.wholes.size ?? this.confirmed.pages.get(key)?.ids.length ?? 0;
    const hasRoom = (shelf: Shelf): boolean =>
      shelf.type === type && shelf.round === round && sizeOf(shelf.key) < PAGE_SIZE;
    const shelf = this.#shelves().find(hasRoom) ?? { key: (this.#lastKey += 1), type, round };
    const page = await this.#opened(shelf);
    this.#filling.set(`${type} ${round}`, page);
    return page;
  }

  async #opened({ key, type, round }: Shelf): Promise<OpenPage> {
    const open = this.#open.get(key);
    if (open) return open;
    const page: OpenPage = { key, type, round, wholes: new Map() };
    const documents = this.confirmed.pages.get(key)?.unpack();
    if (documents) {
      const stored = await this.database.states.get(key);
      const decoder = decoding.createDecoder(stored?.bytes ?? new Uint8Array());
      for (const document of documents) {
        page.wholes.set(document.id, { document, state: decoding.readVarUint8Array(decoder) });
      }
    }
    this.#open.set(key, page);
    return page;
  }
}
