import { setTimeout as wait } from 'node:timers/promises';
import type { Core } from '../core';
import { readAims } from './aims';
import type { Ending } from './round';

const PAUSES: Record<Ending, number> = { more: 0, idle: 500, failing: 2_000, done: 0 };

/** How long a server that is stopping waits for a database to answer. */
const GRACE_MILLISECONDS = 2_000;

/** Keeps a loop going for each connection with SQL triggers, so that one outage holds up no other. */
export class Listener {
  readonly #core: Core;
  readonly #loops = new Map<string, Promise<void>>();
  readonly #stopping = new AbortController();
  /** Cuts every pause short. */
  #news = new AbortController();
  #starting: Promise<void> = Promise.resolve();
  #configVersion = -1;

  constructor(core: Core) {
    this.#core = core;
    core.committer.on('commit', this.#hear);
    this.#hear();
  }

  async close(): Promise<void> {
    this.#core.committer.off('commit', this.#hear);
    this.#stopping.abort();
    this.#news.abort();
    const deadline = setTimeout(() => this.#core.connections.close(), GRACE_MILLISECONDS);
    await this.#starting;
    await Promise.all(this.#loops.values());
    clearTimeout(deadline);
  }

  readonly #hear = (): void => {
    const { version } = this.#core.committer.config;
    if (version === this.#configVersion) return;
    this.#configVersion = version;
    this.#news.abort();
    this.#news = new AbortController();
    this.#starting = this.#starting.then(() => this.#startLoops()).catch(this.#core.report);
  };

  async #startLoops(): Promise<void> {
    for (const { installation } of await readAims(this.#core, this.#core.database.reader)) {
      const { name } = installation.connection;
      if (!this.#loops.has(name)) this.#loops.set(name, this.#loop(name));
    }
  }

  async #loop(name: string): Promise<void> {
    const { doRound } = await import('./round');
    const stopping = this.#stopping.signal;
    while (!stopping.aborted) {
      const { signal } = this.#news;
      const round = this.#core.cluster.isLeader ? doRound(this.#core, name, stopping) : undefined;
      const ending = (await round?.catch((error) => this.#report(error))) ?? 'idle';
      if (ending === 'done' && !signal.aborted) break;
      if (PAUSES[ending] > 0) await wait(PAUSES[ending], null, { signal }).catch(() => undefined);
    }
    this.#loops.delete(name);
  }

  #report(error: unknown): Ending {
    this.#core.report(error);
    return 'failing';
  }
}
