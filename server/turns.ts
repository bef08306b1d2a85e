import { Throttled } from './auth/throttle';

const RETRY_SECONDS = 5;

interface Line {
  taken: number;
  readonly waiting: { readonly weight: number; start(): void }[];
}

/**
 * Gives each client a line of its own, so that one who asks much waits only for itself (G12).
 * Every request passes here, and async-mutex's semaphore visits each free place at each release.
 */
export class Turns {
  readonly #lines = new Map<string, Line>();

  constructor(
    readonly places: number,
    readonly maxWaiting: number,
  ) {}

  /** Resolves with the function that ends the turn, to be called once. */
  enter(client: string, weight = 1): Promise<() => void> {
    const line = this.#lines.get(client) ?? { taken: 0, waiting: [] };
    if (line.waiting.length >= this.maxWaiting) {
      const cause = `At most ${this.maxWaiting} of your requests may wait at once.`;
      return Promise.reject(new Throttled(cause, RETRY_SECONDS));
    }
    this.#lines.set(client, line);
    const leave = (): void => {
      line.taken -= weight;
      this.#admit(line);
      if (line.taken === 0) this.#lines.delete(client);
    };
    return new Promise((resolve) => {
      line.waiting.push({ weight, start: () => resolve(leave) });
      this.#admit(line);
    });
  }

  async take<T>(client: string, work: () => Promise<T>): Promise<T> {
    const leave = await this.enter(client);
    return work().finally(leave);
  }

  /** Strictly in order, so that light requests cannot starve a heavy one. */
  #admit(line: Line): void {
    for (let next; (next = line.waiting[0]) && line.taken + next.weight <= this.places;) {
      line.taken += next.weight;
      line.waiting.shift();
      next.start();
    }
  }
}
