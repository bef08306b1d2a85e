/** Slow work that ends in an edit, such as shrinking a photo. A document's goes one at a time. */
export class Preparations {
  readonly #latest = new Map<string, Promise<void>>();

  constructor(readonly onChange?: () => void) {}

  get isIdle(): boolean {
    return this.#latest.size === 0;
  }

  isUnderWay(id: string): boolean {
    return this.#latest.has(id);
  }

  async add(id: string, work: () => Promise<void>): Promise<void> {
    const done = Promise.allSettled([this.finished(id)]).then(work);
    this.#latest.set(id, done);
    this.onChange?.();
    try {
      await done;
    } finally {
      if (this.#latest.get(id) === done) this.#latest.delete(id);
      this.onChange?.();
    }
  }

  /** Rejects if one of them fails, so that nothing is sent without what its user meant to add. */
  async finished(id: string): Promise<void> {
    await this.#latest.get(id);
  }
}
