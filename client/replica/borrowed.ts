import type { Document } from '#shared/model/document';

/** Documents that were fetched online to be worked on. They are not stored, and no sync follows them. */
export class Borrowed {
  /** Counts the changes. */
  revision = 0;
  readonly #documents = new Map<string, Document>();

  constructor(readonly onChange: () => void) {}

  get(id: string): Document | undefined {
    return this.#documents.get(id);
  }

  add(document: Document): void {
    this.#documents.set(document.id, document);
    this.#changed();
  }

  giveBack(id: string): void {
    if (this.#documents.delete(id)) this.#changed();
  }

  #changed(): void {
    this.revision += 1;
    this.onChange();
  }
}
