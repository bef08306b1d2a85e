import { Semaphore } from 'async-mutex';
import { Throttled } from './auth/throttle';

const RETRY_SECONDS = 5;

interface Line {
  readonly places: Semaphore;
  /** Both those that wait and those that have their turn. */
  members: number;
  waiting: number;
}

/** Gives each client a line of its own, so that one who asks much waits only for itself (G12). */
export class Turns {
  readonly #lines = new Map<string, Line>();

  constructor(
    readonly places: number,
    readonly mostWaiting: number,
  ) {}

  /** Resolves with the function that ends the turn. */
  async enter(client: string, weight = 1): Promise<() => void> {
    const line = this.#lines.get(client) ?? {
      places: new Semaphore(this.places),
      members: 0,
      waiting: 0,
    };
    if (line.waiting >= this.mostWaiting) {
      const cause = `At most ${this.mostWaiting} of your requests may wait at once.`;
      throw new Throttled(cause, RETRY_SECONDS);
    }
    this.#lines.set(client, line);
    line.members += 1;
    line.waiting += 1;
    const [, release] = await line.places.acquire(weight);
    line.waiting -= 1;
    return () => {
      release();
      line.members -= 1;
      if (line.members === 0) this.#lines.delete(client);
    };
  }

  async take<T>(client: string, work: () => Promise<T>): Promise<T> {
    const leave = await this.enter(client);
    return work().finally(leave);
  }
}
