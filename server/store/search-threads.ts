import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { Semaphore } from 'async-mutex';
import { startThread } from '../threads';
import type { Connection } from './database';

const MAX_THREADS = 3;

/** A thread takes memory, so there is none until it is needed, and none for long after. */
const IDLE_MILLISECONDS = 30_000;

/** Left to itself, a thread keeps tens of megabytes for short-lived objects. */
const resourceLimits = { maxYoungGenerationSizeMb: 3 };

/** Runs slow searches of a SQLite file beside the server's thread, on connections that only read. */
export class SearchThreads {
  readonly #places = new Semaphore(MAX_THREADS);
  readonly #idle: Worker[] = [];
  #rest: NodeJS.Timeout | undefined;

  constructor(readonly file: string) {}

  all<Row>(...query: Parameters<Connection['all']>): Promise<Row[]> {
    return this.#places.runExclusive(async () => {
      const thread =
        this.#idle.pop() ??
        startThread('search-thread', import.meta.url, { workerData: this.file, resourceLimits });
      thread.postMessage(query);
      const [{ rows, fault }] = await once(thread, 'message');
      this.#idle.push(thread);
      clearTimeout(this.#rest);
      this.#rest = setTimeout(() => this.#stopIdle(), IDLE_MILLISECONDS).unref();
      if (fault) throw Object.assign(new Error(), fault);
      return rows;
    });
  }

  /** Waits for what is under way, since a thread cannot be ended in mid-statement. */
  close(): Promise<void> {
    return this.#places.runExclusive(() => this.#stopIdle(), MAX_THREADS);
  }

  async #stopIdle(): Promise<void> {
    clearTimeout(this.#rest);
    await Promise.all(this.#idle.splice(0).map((thread) => thread.terminate()));
  }
}
