import type { Claim } from '../store/claims';

/** One run, through all its attempts. */
export type Holder = object;

interface Lease {
  /** A run of this server, or the id of another server. */
  readonly holder: Holder | string;
  readonly released: Promise<void>;
  release(): void;
}

function leaseFor(holder: Lease['holder']): Lease {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  return { holder, released, release };
}

/**
 * A run leases its document before it does anything that cannot be undone. Other writers of that
 * document wait until it has committed, so two approvals cannot both pay.
 */
export class Leases {
  readonly #byDocument = new Map<string, Lease>();
  readonly #byHolder = new Map<Holder, string[]>();
  readonly #waitsFor = new Map<Lease['holder'], Lease['holder']>();
  /** Those of other servers, as of the last look at their claims. */
  readonly #elsewhere = new Map<string, Lease>();
  /** The holders that are past the point of no return, and that other servers may be waiting for. */
  readonly #claimants = new WeakSet<Holder>();

  constructor(readonly server: string) {}

  holds(holder: Holder, id: string): boolean {
    return this.#byDocument.get(id)?.holder === holder && !this.#elsewhere.has(id);
  }

  isHeldHere(id: string): boolean {
    return this.#byDocument.has(id);
  }

  /** Whether another's lease keeps this holder from writing one of these documents. */
  blocks(holder: Holder, ids: Iterable<string>): boolean {
    return this.#blocking(holder, ids) !== undefined;
  }

  async untilFree(holder: Holder, ids: Iterable<string>): Promise<void> {
    for (let lease; (lease = this.#blocking(holder, ids));) {
      // No server can see who waits on another, so a run that can still let go of its own does.
      if (typeof lease.holder === 'string' && !this.#claimants.has(holder)) this.release(holder);
      this.#waitsFor.set(holder, lease.holder);
      await lease.released;
      this.#waitsFor.delete(holder);
    }
  }

  /** False if the document's holder may be waiting for this one, so that neither could go on. */
  async acquire(holder: Holder, id: string): Promise<boolean> {
    while (this.blocks(holder, [id])) await this.untilFree(holder, [id]);
    if (this.#byDocument.has(id) || this.#elsewhere.has(id)) return this.holds(holder, id);

    this.#byDocument.set(id, leaseFor(holder));
    this.#byHolder.set(holder, [...(this.#byHolder.get(holder) ?? []), id]);
    return true;
  }

  markClaimant(holder: Holder): void {
    this.#claimants.add(holder);
  }

  release(holder: Holder): void {
    for (const id of this.#byHolder.get(holder) ?? []) {
      this.#byDocument.get(id)?.release();
      this.#byDocument.delete(id);
    }
    this.#byHolder.delete(holder);
  }

  /** Takes all the claims that the store now has. */
  follow(claims: readonly Claim[]): void {
    const servers = new Map(claims.map(({ document, server }) => [document, server]));
    for (const [id, lease] of this.#elsewhere) {
      if (servers.get(id) === lease.holder) continue;
      lease.release();
      this.#elsewhere.delete(id);
    }
    for (const [id, server] of servers) {
      const isNews = server !== this.server && !this.#elsewhere.has(id);
      if (isNews) this.#elsewhere.set(id, leaseFor(server));
    }
  }

  /** A lease whose holder may wait for this one does not count: the committer's checks settle it. */
  #blocking(holder: Holder, ids: Iterable<string>): Lease | undefined {
    if (this.#byDocument.size === 0 && this.#elsewhere.size === 0) return undefined;
    for (const id of ids) {
      for (const lease of [this.#elsewhere.get(id), this.#byDocument.get(id)]) {
        if (lease && !this.#mayWaitFor(lease.holder, holder)) return lease;
      }
    }
    return undefined;
  }

  /** Between servers, claimants wait only in the order of the servers' ids, so never in a ring. */
  #mayWaitFor(other: Lease['holder'], holder: Holder): boolean {
    if (typeof other === 'string') return this.#claimants.has(holder) && other > this.server;
    return this.#leadsTo(other, holder);
  }

  #leadsTo(from: Lease['holder'] | undefined, to: Holder): boolean {
    return from !== undefined && (from === to || this.#leadsTo(this.#waitsFor.get(from), to));
  }
}
