import type { Document } from '#shared/model/document';
import type { LoadedPage, Outline } from './page';

const UNPACKED_AT_ONCE = 20;

/** The server's documents as this device last heard of them, in memory, page by page. */
export class Confirmed {
  readonly pages = new Map<number, LoadedPage>();
  /** By id. Made at the first look-up. */
  #index: Map<string, LoadedPage> | undefined;
  readonly #lists = new Map<string, readonly Document[]>();

  get(id: string): Document | undefined {
    return this.pageOf(id)?.get(id);
  }

  pageOf(id: string): LoadedPage | undefined {
    if (!this.#index) {
      this.#index = new Map();
      for (const page of this.pages.values()) this.#addToIndex(page);
    }
    return this.#index.get(id);
  }

  count(type: string): number {
    return this.#pagesOf(type).reduce((sum, page) => sum + page.ids.length, 0);
  }

  /** The same array until a document of the type changes. */
  list(type: string): readonly Document[] {
    const list = this.#lists.get(type) ?? joined(this.#pagesOf(type).map((page) => page.unpack()));
    this.#lists.set(type, list);
    return list;
  }

  outlines(type: string, by: string): readonly Outline[] {
    return joined(this.#pagesOf(type).map((page) => page.outlines(by)));
  }

  /** Does what `list` would, in steps between which the screen can answer its user. */
  async unpack(type: string): Promise<void> {
    const packed = this.#pagesOf(type).filter((page) => page.isPacked);
    while (packed.length > 0) {
      for (const page of packed.splice(0, UNPACKED_AT_ONCE)) page.unpack();
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  /** Takes the pages that have changed, and the keys of all that there now are. */
  update(changed: readonly LoadedPage[], keys: readonly number[]): void {
    const unchanged = new Set(keys);
    for (const { key } of changed) unchanged.delete(key);
    for (const page of this.pages.values()) {
      if (unchanged.has(page.key)) continue;
      for (const id of page.ids) this.#index?.delete(id);
      this.pages.delete(page.key);
      this.#lists.delete(page.type);
    }
    for (const page of changed) {
      this.#addToIndex(page);
      this.pages.set(page.key, page);
      this.#lists.delete(page.type);
    }
  }

  #pagesOf(type: string): LoadedPage[] {
    return [...this.pages.values()].filter((page) => page.type === type);
  }

  #addToIndex(page: LoadedPage): void {
    for (const id of page.ids) this.#index?.set(id, page);
  }
}

/** `flat` would copy them one by one. */
function joined<T>(parts: readonly (readonly T[])[]): T[] {
  return new Array<T>().concat(...parts);
}
