import * as Y from 'yjs';

/** Far more than any app needs, with all its history. */
export const MAX_DRAFT_BYTES = 32 * 1024 * 1024;

/** Yjs applies an update as it reads it, so each is tried on a copy before the draft gets it. */
export class Gate {
  #copy = new Y.Doc();
  /** At least the size of the copy. */
  #bytes = 0;

  constructor(readonly draft: Y.Doc) {
    this.reset();
    draft.on('update', (update) => Y.applyUpdate(this.#copy, update));
  }

  /** Returns what is new in an update, if anything. Throws if it is malformed or too large. */
  admit(update: Uint8Array): Uint8Array | undefined {
    const copy = this.#copy;
    let news: Uint8Array | undefined;
    const keep = (applied: Uint8Array): void => void (news = applied);
    copy.on('update', keep);
    try {
      Y.applyUpdate(copy, update);
      // Only an update that overtook its sender's first sync does this, and that sync repeats it.
      if (copy.store.pendingStructs || copy.store.pendingDs) return this.reset();
      this.#bytes += news?.length ?? 0;
      if (this.#bytes > MAX_DRAFT_BYTES) this.#bytes = Y.encodeStateAsUpdate(copy).length;
      if (this.#bytes > MAX_DRAFT_BYTES) throw new Error('The draft is too large.');
      if (news) Y.decodeUpdate(news);
      return news;
    } catch (error) {
      this.reset();
      throw error;
    } finally {
      copy.off('update', keep);
    }
  }

  /** Forgets what has been admitted but has not reached the draft. */
  reset(): undefined {
    const state = Y.encodeStateAsUpdate(this.draft);
    this.#copy = new Y.Doc();
    this.#bytes = state.length;
    Y.applyUpdate(this.#copy, state);
  }
}
