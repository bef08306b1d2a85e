import type { Core } from '../core';
import { describeFault } from './faults';

/** Why a server should be sent no work just now. */
export const HINDRANCES = {
  stopping: 'The server is stopping.',
  database: 'The database cannot be reached.',
  files: 'The storage for files cannot be reached.',
} as const;

type Hindrance = keyof typeof HINDRANCES;

const PATIENCE_MILLISECONDS = 5_000;

/** For a store that neither answers nor fails. */
export function inTime<T>(answering: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new Error('There was no answer in time.'));
    const deadline = setTimeout(giveUp, PATIENCE_MILLISECONDS).unref();
    answering.then(resolve, reject).finally(() => clearTimeout(deadline));
  });
}

export class Readiness {
  readonly #core: Core;
  #isStopping = false;
  #probing: Promise<Hindrance | undefined> | undefined;
  #last: Hindrance | undefined;

  constructor(core: Core) {
    this.#core = core;
  }

  /** Anyone may ask, so those who ask together share one look at the stores. */
  async hindrance(): Promise<Hindrance | undefined> {
    if (this.#isStopping) return 'stopping';
    return (this.#probing ??= this.#probe().finally(() => (this.#probing = undefined)));
  }

  /** The server goes on answering, but tells a load balancer to choose another. */
  withdraw(): void {
    this.#isStopping = true;
  }

  async #probe(): Promise<Hindrance | undefined> {
    const { committer, files, log } = this.#core;
    let asked: Hindrance = 'database';
    try {
      await inTime(committer.poll());
      asked = 'files';
      await inTime(files.check());
      if (this.#last) log.info('The server is ready again.');
      this.#last = undefined;
    } catch (error) {
      const { stack, ...fault } = describeFault(error);
      if (this.#last !== asked) log.warn(fault, `The server is not ready. ${HINDRANCES[asked]}`);
      this.#last = asked;
    }
    return this.#last;
  }
}
