/** One run, through all its attempts. */
export type Holder = object;

interface Lease {
  readonly holder: Holder;
  readonly released: Promise<void>;
  release(): void;
}

/**
 * A run leases its document before it does anything that cannot be undone. Other writers of that
 * document wait until it has committed, so two approvals cannot both pay.
 */
export class Leases {
  readonly #byDocument = new Map<string, Lease>();
  readonly #byHolder = new Map<Holder, string[]>();
  readonly #waitsFor = new Map<Holder, Holder>();

  holds(holder: Holder, id: string): boolean {
    return this.#byDocument.get(id)?.holder === holder;
  }

  /** Whether another's lease keeps this holder from writing one of these documents. */
  blocks(holder: Holder, ids: Iterable<string>): boolean {
    return this.#blocking(holder, ids) !== undefined;
  }

  async untilFree(holder: Holder, ids: Iterable<string>): Promise<void> {
    for (let lease; (lease = this.#blocking(holder, ids));) {
      this.#waitsFor.set(holder, lease.holder);
      await lease.released;
      this.#waitsFor.delete(holder);
    }
  }

  /** False if the document's holder is waiting for this one, so that neither could ever go on. */
  async acquire(holder: Holder, id: string): Promise<boolean> {
    while (this.blocks(holder, [id])) await this.untilFree(holder, [id]);
    if (this.#byDocument.has(id)) return this.holds(holder, id);

    let release = (): void => undefined;
    const released = new Promise<void>((resolve) => (release = resolve));
    this.#byDocument.set(id, { holder, released, release });
    this.#byHolder.set(holder, [...(this.#byHolder.get(holder) ?? []), id]);
    return true;
  }

  release(holder: Holder): void {
    for (const id of this.#byHolder.get(holder) ?? []) {
      this.#byDocument.get(id)?.release();
      this.#byDocument.delete(id);
    }
    this.#byHolder.delete(holder);
  }

  /** A lease whose holder waits for this one does not count: the committer's checks settle those. */
  #blocking(holder: Holder, ids: Iterable<string>): Lease | undefined {
    if (this.#byDocument.size === 0) return undefined;
    for (const id of ids) {
      const lease = this.#byDocument.get(id);
      if (lease && !this.#leadsTo(lease.holder, holder)) return lease;
    }
    return undefined;
  }

  #leadsTo(from: Holder | undefined, to: Holder): boolean {
    return from !== undefined && (from === to || this.#leadsTo(this.#waitsFor.get(from), to));
  }
}
