import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import { Refusal } from '#shared/model/problem';
import type { Cluster } from '../cluster/cluster';
import { heldClaims } from '../store/claims';
import type { Connection, Database } from '../store/database';
import { lockHead, readHead, writeHead, type Head } from '../store/head';
import { LATEST_MIGRATION, NewerSchema } from '../store/migrate';
import { addNotice } from '../store/notices';
import { Attempts } from './attempts';
import { EMPTY_CONFIG, loadConfig, type Config } from './config';
import { Leases } from './leases';
import { commitElsewhere, noticeOf } from './notices';
import { commitOrReplan, planned, tryFirst, type Plan, type Work } from './plans';
import { Transaction, type Commit } from './transaction';
import { View } from './view';

interface Job {
  readonly work: Work<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface Events {
  commit: [Commit];
  /** For metrics: each transaction of this server's own, even one that changed nothing. */
  batch: [{ jobs: number; milliseconds: number; commands: Transaction['commands'] }];
  replaced: [Refusal];
}

/** A transaction takes no further job after this long, so that nobody waits on a long line. */
const BATCH_MILLISECONDS = 20;

/** The only writer. All work that waits goes into one transaction, and so shares one flush. */
export class Committer extends EventEmitter<Events> {
  readonly leases: Leases;
  readonly #database: Database;
  readonly #cluster: Cluster;
  /** Held while `head` may move, so that listeners hear of each change once, and in order. */
  readonly #advancing = new Mutex();
  #head: Head;
  #config: Config;
  #waiting: Job[] = [];
  #draining: Promise<void> | undefined;
  #nextHead: Promise<Head> | undefined;

  static async open(database: Database, cluster: Cluster): Promise<Committer> {
    return database.snapshot(async (sql) => {
      const head = await readHead(sql);
      const config = await loadConfig(sql, EMPTY_CONFIG, head.config);
      return new Committer(database, cluster, head, config);
    });
  }

  private constructor(database: Database, cluster: Cluster, head: Head, config: Config) {
    super();
    // Each part of the server listens, and none is added later.
    this.setMaxListeners(30);
    this.leases = new Leases(cluster.id);
    this.#database = database;
    this.#cluster = cluster;
    this.#head = head;
    this.#config = config;
  }

  /** These two are as of the last commit that listeners have heard of. */
  get head(): Head {
    return this.#head;
  }

  get config(): Config {
    return this.#config;
  }

  /**
   * Plans outside the lock, and writes if what was read still holds. If not, it plans again under
   * the lock, where nothing can go stale: a hot document costs a run one retry. Only a run that
   * needs the outside world, or must wait for a lease, goes round again.
   *
   * On a database in this thread, planning outside the lock overlaps with nothing and only adds
   * checks. There a run tries under the lock first.
   */
  async run<T>(plan: Plan<T>): Promise<T> {
    const attempts = new Attempts();
    try {
      const first =
        this.#database.isInProcess && (await this.write((it) => tryFirst(it, plan, attempts)));
      if (first) return first.value;
      for (; ; attempts.count += 1) {
        const view = new View(this.#database.reader, this.#config, this.#head.seq, attempts, false);
        const write = await planned(plan, view);
        const done = write && (await this.write((it) => commitOrReplan(it, view, write, plan)));
        if (done) return done.value;
        await this.leases.untilFree(attempts, view.written);
      }
    } finally {
      this.leases.release(attempts);
    }
  }

  /** Resolves once the work is on disk. If it throws, nothing of it stands. */
  write<T>(work: Work<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ work, resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  /** Catches up with what another process has committed, and tells listeners of it. */
  async poll(): Promise<void> {
    const head = await this.#readHead();
    this.#refuseReplaced(head);
    await this.#catchUpIf(() => head.seq > this.#head.seq);
  }

  /** As `poll`, but only if the app or a user has changed. It waits for no commit otherwise. */
  async pollConfig(): Promise<void> {
    const { config } = await this.#readHead();
    await this.#catchUpIf(() => config > this.#config.version);
  }

  async idle(): Promise<void> {
    while (this.#draining) await this.#draining;
    await this.#advancing.waitForUnlock();
  }

  /** All who ask in one turn of the event loop share a read, which starts after they have asked. */
  #readHead(): Promise<Head> {
    return (this.#nextHead ??= nextTurn().then(() => {
      this.#nextHead = undefined;
      return readHead(this.#database.reader);
    }));
  }

  async #catchUpIf(isBehind: () => boolean): Promise<void> {
    if (!isBehind()) return;
    await this.#advancing.runExclusive(async () => {
      if (isBehind()) await this.#database.snapshot((sql) => this.#catchUp(sql, readHead));
    });
  }

  async #catchUp(sql: Connection, read: typeof readHead): Promise<void> {
    const shared = this.#database.switchboard;
    const [head, claims] = await Promise.all([read(sql), shared && heldClaims(sql)]);
    this.#refuseReplaced(head);
    const config = await loadConfig(sql, this.#config, head.config);
    const isNews = head.seq > this.#head.seq;
    const missed = isNews && (await commitElsewhere(sql, this.#head.seq, head.seq));
    [this.#head, this.#config] = [head, config];
    if (claims) this.leases.follow(claims);
    if (missed) this.emit('commit', missed);
  }

  /** An upgrade waits for no server, and a restore cannot see one that is cut off just then. */
  #refuseReplaced({ epoch, migration }: Head): void {
    const isNewer = migration > LATEST_MIGRATION;
    if (!isNewer && epoch === this.#head.epoch) return;
    const message = 'The database has been restored from a backup. Start the server again.';
    const refusal = isNewer ? new NewerSchema() : new Refusal('failed', message);
    this.emit('replaced', refusal);
    throw refusal;
  }

  async #drain(): Promise<void> {
    while (this.#waiting.length > 0) {
      // Every request that arrives in this turn of the event loop gets to join.
      await nextTurn();
      await this.#advancing.runExclusive(() => this.#commitBatch());
    }
    this.#draining = undefined;
  }

  async #commitBatch(): Promise<void> {
    const began = performance.now();
    const results: unknown[] = [];
    let running: Job | undefined;
    let transaction: Transaction;
    try {
      transaction = await this.#database.transaction(async (sql) => {
        await this.#catchUp(sql, lockHead);
        const open = new Transaction(sql, this.#head, this.#config, this.leases);
        const deadline = performance.now() + BATCH_MILLISECONDS;
        for (running of this.#waiting) {
          results.push(await running.work(open));
          if (performance.now() > deadline) break;
        }
        running = undefined;
        if (open.through > open.from) await this.#seal(open);
        return open;
      });
    } catch (error) {
      // One job's error fails that job, and the rest go again. A failed commit fails them all.
      const failed = running
        ? this.#waiting.splice(results.length, 1)
        : this.#waiting.splice(0, results.length || this.#waiting.length);
      for (const job of failed) job.reject(error);
      return;
    }

    const done = this.#waiting.splice(0, results.length);
    const isNews = transaction.through > this.#head.seq;
    this.#head = { ...this.#head, seq: transaction.through, config: transaction.config.version };
    this.#config = transaction.config;
    done.forEach((job, index) => job.resolve(results[index]));
    const milliseconds = performance.now() - began;
    this.emit('batch', { jobs: done.length, milliseconds, commands: transaction.commands });
    if (!isNews) return;
    this.emit('commit', transaction);
    void this.#cluster.tell('commit');
  }

  async #seal(transaction: Transaction): Promise<void> {
    const { sql, through, config } = transaction;
    await Promise.all([
      writeHead(sql, { ...this.#head, seq: through, config: config.version }),
      this.#database.switchboard && addNotice(sql, noticeOf(transaction)),
    ]);
  }
}
