import type { Call } from '#shared/engine/host';
import { refused, wasNeverStarted, type Outcome } from '#shared/engine/outcome';
import { weightOf } from '#shared/engine/weight';
import type { Json } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import type { Queued } from '#shared/model/task';
import type { Core } from '../core';
import { callers } from '../effects/registry';
import { hasClaim } from '../store/claims';
import {
  addEffect,
  clearJournal,
  findEffect,
  hasMadeCall,
  type JournalEntry,
} from '../store/journal';
import { MustLeaveLock, StartOver, type MadeCall } from './attempts';
import { enqueue } from './enqueue';
import { interruptedEarlier, RunLeases } from './run-leases';
import type { Transaction } from './transaction';
import type { View } from './view';

export interface RunIdentity {
  /** The same for every repeat of the run, after a crash too. */
  readonly id: string;
  /** The first run of the chain, where that is another. */
  readonly root?: string | null;
  readonly isTraced?: boolean;
  /** May throw, to stop the run before a call that it has not yet made. */
  readonly beforeCall?: () => Promise<void>;
}

function changedMeanwhile(): Refusal {
  const message =
    'An outside call has already been made for this, and the values behind it have since changed. It was not repeated.';
  return new Refusal('failed', message);
}

/** What one attempt does that no rollback undoes. The journal makes a repeat of the run harmless. */
export class RunEffects {
  /** Tasks that survive a rollback. A run that never waits for anything commits them at its end. */
  readonly #atOnce = new Map<string, Queued>();
  /** The calls that this attempt has come to. */
  readonly #reached = new Set<string>();
  #tasksQueued = 0;
  readonly #leases: RunLeases;
  #hasJournal = false;

  constructor(
    readonly core: Core,
    readonly view: View,
    readonly run: RunIdentity,
    readonly now: string,
    /** May throw, where waiting for the document could never end. */
    readonly beforeLease: (id: string) => void,
  ) {
    this.#leases = new RunLeases(core, view, run.id);
  }

  get root(): string {
    return this.run.root ?? this.run.id;
  }

  get tasksAtOnce(): number {
    return this.#tasksQueued + this.#atOnce.size;
  }

  queueAtOnce(key: string, queued: Queued): void {
    this.view.hold(key, weightOf(queued.task), this.core.limits);
    this.#atOnce.set(key, queued);
  }

  async call({ key, documents, kind, request }: Call): Promise<Json> {
    const { view } = this;
    const entry = this.#entry(key, request);
    this.#hasJournal = true;
    this.#reached.add(entry.effect);
    this.#leases.concern(documents);
    const made = this.#callsMade();
    const recent = made.get(entry.effect);
    if (recent && recent.request !== entry.request) throw changedMeanwhile();
    if (recent?.isUnderWay && view.isLocked) throw new MustLeaveLock();
    if (recent) return recent.answer;

    // The run is leased too, for a resend or a retry that comes while its call is under way.
    const leased = [`run ${entry.run}`, ...documents];
    if (!view.isLocked) await this.lease(leased);
    const earlier = await findEffect(view.sql, entry.run, entry.effect);
    if (earlier) return this.#replay(earlier, entry);
    if (view.isLocked) throw new MustLeaveLock();

    await this.run.beforeCall?.();
    await this.#passPointOfNoReturn(leased);
    const answer = this.#make(kind, request, entry).finally(() => (call.isUnderWay = false));
    const call: MadeCall = { request: entry.request, answer, isUnderWay: true };
    made.set(entry.effect, call);
    return answer;
  }

  /** A repeat that goes round a call that was made must not pass for a run that never made it. */
  refuseForgottenCalls({ problem }: Outcome): void {
    const made = this.view.attempts.calls?.get(this.run.id);
    if (!made || problem?.code === 'failed') return;
    if ([...made.keys()].some((effect) => !this.#reached.has(effect))) throw changedMeanwhile();
  }

  /** A command that is resent after a crash may be refused, and yet have made a call before it. */
  async owningUpToCalls(outcome: Outcome): Promise<Outcome> {
    const isRefused = outcome.state === 'refused' && !wasNeverStarted(outcome);
    if (!isRefused) return outcome;
    const { sql } = this.view;
    if (await hasMadeCall(sql, this.run.id)) return refused(changedMeanwhile().problem);
    // A call that the crash cut off is in no journal.
    return (await hasClaim(sql, this.run.id)) ? refused(interruptedEarlier().problem) : outcome;
  }

  /** Goes in the run's own commit. The journal is kept for as long as the run may be retried. */
  async conclude(transaction: Transaction, outcome: Outcome): Promise<void> {
    const { state } = outcome;
    await this.#leases.dropClaims(transaction);
    if (this.#atOnce.size > 0 && !wasNeverStarted(outcome)) await this.#queueWaiting(transaction);
    if (this.#hasJournal && state === 'applied') await clearJournal(transaction.sql, this.run.id);
  }

  async lease(ids: readonly string[]): Promise<void> {
    for (const id of ids) {
      this.beforeLease(id);
      await this.#leases.take(id);
    }
  }

  #entry(key: string, request: unknown): JournalEntry {
    const { vault } = this.core;
    const hashes = { effect: vault.derive(key), request: vault.derive(request) };
    return { run: this.run.id, ...hashes, answer: '', at: this.now };
  }

  #replay(earlier: JournalEntry, { request }: JournalEntry): Json {
    if (earlier.request === request) return this.core.vault.open(earlier.answer);
    const { attempts } = this.view;
    if (earlier.at < this.now) {
      // After a crash, the clock may be all that differs.
      attempts.now = earlier.at;
      throw new StartOver();
    }
    throw changedMeanwhile();
  }

  #callsMade(): Map<string, MadeCall> {
    const calls = (this.view.attempts.calls ??= new Map());
    if (!calls.has(this.run.id)) calls.set(this.run.id, new Map());
    return calls.get(this.run.id);
  }

  async #make(kind: string, request: Json, entry: JournalEntry): Promise<Json> {
    const { core } = this;
    const caller = await callers[kind]?.();
    if (!caller) throw new Error(`There is no outside call of the kind "${kind}".`);
    const key = core.vault.derive([entry.run, entry.effect]);
    const { answer, hasSucceeded } = await caller(core, request, key);
    if (hasSucceeded) {
      const kept = { ...entry, answer: core.vault.seal(answer) };
      await core.committer.write(({ sql }) => addEffect(sql, kept));
    }
    return answer;
  }

  async #passPointOfNoReturn(leased: readonly string[]): Promise<void> {
    const { core, view } = this;
    const unchecked = leased.filter((id) => !view.leased.has(id));
    if (unchecked.length === 0 && this.#atOnce.size === 0) return;
    const obstacle = await core.committer.write(async (transaction) => {
      const met = await this.#leases.claim(transaction, unchecked);
      if (!met) await this.#queueWaiting(transaction);
      return met;
    });
    if (obstacle) throw obstacle;
    for (const id of unchecked) view.leased.add(id);
    this.#tasksQueued += this.#atOnce.size;
    this.#atOnce.clear();
  }

  async #queueWaiting(transaction: Transaction): Promise<void> {
    for (const [key, queued] of this.#atOnce) {
      this.#hasJournal = true;
      const isFirstTime = await addEffect(transaction.sql, this.#entry(key, null));
      if (isFirstTime) await enqueue(this.core, transaction, queued, this.root);
    }
  }
}
