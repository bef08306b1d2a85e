import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Call, ServerSide } from '#shared/engine/host';
import type { Outcome } from '#shared/engine/outcome';
import type { Json } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import type { Queued } from '#shared/model/task';
import type { User } from '#shared/model/user';
import type { Core } from '../core';
import { callers } from '../effects/registry';
import { seqOfDocument } from '../store/documents';
import { addEffect, clearJournal, findEffect, type JournalEntry } from '../store/journal';
import { MustLeaveLock, StartOver } from './attempts';
import { enqueue } from './enqueue';
import type { Transaction } from './transaction';
import type { View } from './view';

export interface RunIdentity {
  /** The same for every repeat of the run, after a crash too. */
  readonly id: string;
  /** The first run of the chain, where that is another. */
  readonly root?: string | null;
  readonly isTraced?: boolean;
}

/** One attempt's way to the outside world. The journal makes a repeat of the run harmless. */
export class Outside implements ServerSide {
  readonly stopwatch: ServerSide['stopwatch'];
  /** Tasks that survive a rollback. A run that never waits for anything commits them at its end. */
  readonly #atOnce = new Map<string, Queued>();
  #hasJournal = false;

  constructor(
    readonly core: Core,
    readonly view: View,
    readonly run: RunIdentity,
    readonly now: string,
  ) {
    this.stopwatch = run.isTraced ? () => performance.now() : undefined;
  }

  get root(): string {
    return this.run.root ?? this.run.id;
  }

  get tasksAtOnce(): number {
    return this.#atOnce.size;
  }

  user(username: string): User | undefined {
    return this.view.config.users.get(username);
  }

  secret(name: string): string | undefined {
    const secret = this.view.config.secrets.get(name);
    return secret && this.core.vault.open<string>(secret.sealed);
  }

  queueAtOnce(key: string, queued: Queued): void {
    this.#atOnce.set(key, queued);
  }

  async pause(): Promise<void> {
    if (this.view.isLocked && !this.view.attempts.isOverdue) throw new MustLeaveLock();
    await nextTurn();
  }

  async call({ key, document, kind, request }: Call): Promise<Json> {
    const { core, view } = this;
    const entry = this.#entry(key, request);
    this.#hasJournal = true;
    const earlier = await findEffect(view.sql, entry.run, entry.effect);
    if (earlier) return this.#replay(earlier, entry);
    const failure = view.attempts.failedCalls?.get(entry.effect + entry.request);
    if (failure) throw failure;
    if (view.isLocked) throw new MustLeaveLock();

    await this.#commitTo(document);
    try {
      const caller = await callers[kind]?.();
      if (!caller) throw new Error(`There is no outside call of the kind "${kind}".`);
      const answer = await caller(core, request, core.vault.derive([entry.run, entry.effect]));
      const kept = { ...entry, answer: core.vault.seal(answer) };
      await core.committer.write(({ sql }) => addEffect(sql, kept));
      return answer;
    } catch (error) {
      if (error instanceof Refusal) {
        (view.attempts.failedCalls ??= new Map()).set(entry.effect + entry.request, error);
      }
      throw error;
    }
  }

  /** Goes in the run's own commit. The journal is kept for as long as the run may be retried. */
  async conclude(transaction: Transaction, { state, problem }: Outcome): Promise<void> {
    const wasNeverStarted = problem?.code === 'unconfirmed' || problem?.code === 'invalid';
    if (this.#atOnce.size > 0 && !wasNeverStarted) await this.#queueWaiting(transaction);
    if (this.#hasJournal && state === 'applied') await clearJournal(transaction.sql, this.run.id);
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
    const message =
      'An outside call has already been made for this, and would now be made with other values. It was not repeated.';
    throw new Refusal('failed', message);
  }

  /** The point of no return: the document is leased, and what the run has read still holds. */
  async #commitTo(document: string | undefined): Promise<void> {
    const { core, view } = this;
    const { leases } = core.committer;
    const isNewLease = document !== undefined && !view.leased.has(document);
    if (isNewLease && !(await leases.acquire(view.attempts, document))) {
      throw new Refusal('failed', 'This run and another were each waiting for the other.');
    }
    const isFresh = await core.committer.write(async (transaction) => {
      if (isNewLease && !(await this.#stillHolds(transaction, document))) return false;
      await this.#queueWaiting(transaction);
      return true;
    });
    if (!isFresh) throw new StartOver();
    if (document) view.leased.add(document);
    this.#atOnce.clear();
  }

  /** Only the lease keeps a document still, so an overdue run stops asking that of the rest. */
  async #stillHolds(transaction: Transaction, document: string): Promise<boolean> {
    const { view } = this;
    if (!view.attempts.isOverdue) return view.holdsIn(transaction);
    return (await view.record(document))?.seq === (await seqOfDocument(transaction.sql, document));
  }

  async #queueWaiting(transaction: Transaction): Promise<void> {
    for (const [key, queued] of this.#atOnce) {
      this.#hasJournal = true;
      const isFirstTime = await addEffect(transaction.sql, this.#entry(key, null));
      if (isFirstTime) await enqueue(this.core, transaction, queued, this.root);
    }
  }
}
