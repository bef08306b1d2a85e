import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import { claim, dropClaim } from '../store/claims';
import { seqOfDocument } from '../store/documents';
import { StartOver } from './attempts';
import type { Transaction } from './transaction';
import type { View } from './view';

/** One attempt's leases, and the claims that it leaves on disk before it calls out. */
export class RunLeases {
  /** The documents that its calls are about. */
  readonly #claimed = new Set<string>();

  constructor(
    readonly core: Core,
    readonly view: View,
    readonly run: string,
  ) {}

  concern(documents: readonly string[]): void {
    for (const id of documents) this.#claimed.add(id);
  }

  async take(id: string): Promise<void> {
    if (await this.core.committer.leases.acquire(this.view.attempts, id)) return;
    throw new Refusal('failed', 'This run and another were each waiting for the other.');
  }

  /**
   * What the run read before it had these new leases must still hold. From here on they keep it so.
   * An obstacle is returned, since throwing it would undo the other work in the transaction.
   */
  async claim(transaction: Transaction, fresh: readonly string[]): Promise<Error | undefined> {
    const { leases, sql } = transaction;
    const { attempts } = this.view;
    if (!fresh.every((id) => leases.holds(attempts, id))) return new StartOver();
    if (fresh.length > 0 && !(await this.#stillHolds(transaction, fresh))) return new StartOver();
    for (const document of this.#claimed) {
      const isMine = await claim(sql, { document, server: leases.server }, this.run);
      if (!isMine) return interruptedEarlier();
    }
    leases.markClaimant(attempts);
    return undefined;
  }

  async dropClaims(transaction: Transaction): Promise<void> {
    const { server } = transaction.leases;
    for (const document of this.#claimed) await dropClaim(transaction.sql, { document, server });
    // Other servers look again at the claims that they wait for only when there is news.
    if (this.#claimed.size > 0) transaction.nextSeq();
  }

  /** Only a lease keeps a document still, so an overdue run stops asking that of the rest. */
  async #stillHolds(transaction: Transaction, leased: readonly string[]): Promise<boolean> {
    const { view } = this;
    if (!view.attempts.isOverdue) return view.holdsIn(transaction);
    for (const id of leased) {
      const seen = (await view.record(id))?.seq;
      if (seen !== (await seqOfDocument(transaction.sql, id))) return false;
    }
    return true;
  }
}

/** Whoever comes next is told once. Only a person can know whether that call got through. */
export function interruptedEarlier(): Refusal {
  const message =
    'An earlier action on this document was cut off after it had called another system. No new call was made. Check there, then try again if need be.';
  return new Refusal('failed', message);
}
