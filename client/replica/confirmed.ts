import type { Document } from '#shared/model/document';
import type { Page } from './database';

export interface LoadedPage extends Pick<Page, 'key' | 'type' | 'round'> {
  readonly documents: readonly Document[];
}

export function loadPage({ key, type, round, json }: Page): LoadedPage {
  return { key, type, round, documents: JSON.parse(json) };
}

interface Place {
  readonly page: LoadedPage;
  readonly document: Document;
}

/** The server's documents as this device last heard of them, in memory, page by page. */
export class Confirmed {
  readonly pages = new Map<number, LoadedPage>();
  /** Made at the first look-up, which a list can be shown without. */
  #index: Map<string, Place> | undefined;
  readonly #lists = new Map<string, readonly Document[]>();

  get(id: string): Document | undefined {
    return this.#places.get(id)?.document;
  }

  pageOf(id: string): LoadedPage | undefined {
    return this.#places.get(id)?.page;
  }

  count(type: string): number {
    return this.#pagesOf(type).reduce((sum, page) => sum + page.documents.length, 0);
  }

  /** The same array until a document of the type changes. */
  list(type: string): readonly Document[] {
    let list = this.#lists.get(type);
    if (!list) {
      // `flatMap` would copy them one by one.
      list = new Array<Document>().concat(...this.#pagesOf(type).map((page) => page.documents));
      this.#lists.set(type, list);
    }
    return list;
  }

  /** Takes the pages that have changed, and the keys of all that there now are. */
  update(changed: readonly LoadedPage[], keys: readonly number[]): void {
    const unchanged = new Set(keys);
    for (const { key } of changed) unchanged.delete(key);
    for (const page of this.pages.values()) {
      if (unchanged.has(page.key)) continue;
      for (const { id } of page.documents) this.#index?.delete(id);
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

  get #places(): ReadonlyMap<string, Place> {
    if (this.#index) return this.#index;
    this.#index = new Map();
    for (const page of this.pages.values()) this.#addToIndex(page);
    return this.#index;
  }

  #addToIndex(page: LoadedPage): void {
    for (const document of page.documents) this.#index?.set(document.id, { page, document });
  }
}
