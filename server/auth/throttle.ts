import { LRUCache } from 'lru-cache';
import { Refusal } from '#shared/model/problem';

const WINDOW_MILLISECONDS = 15 * 60_000;

/** Failures allowed in one window. */
export const MOST_FAILURES = { pair: 10, username: 100, address: 300 };

type Measure = keyof typeof MOST_FAILURES;

export interface Attempt {
  /** In the one spelling that all its spellings share. */
  readonly username: string;
  readonly address: string;
}

export class Throttled extends Refusal {
  constructor(
    cause: string,
    readonly seconds: number,
  ) {
    const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} seconds`;
    super('throttled', `${cause} Try again in ${wait}.`);
  }
}

/**
 * Slows down guessing. The tight limit is on a username at one address, so it touches nobody else.
 * The loose ones stop wider attacks, and spare whoever has signed in from that address before.
 */
export class Throttle {
  readonly #failures = new LRUCache<string, { count: number; until: number }>({ max: 20_000 });
  readonly #familiar = new LRUCache<string, true>({ max: 10_000 });

  constructor(readonly now: () => number) {}

  check(attempt: Attempt): void {
    const keys = keysOf(attempt);
    const measures = this.#familiar.has(keys.pair) ? ['pair'] : Object.keys(keys);
    for (const measure of measures as Measure[]) {
      const failures = this.#failures.get(keys[measure]);
      if (!failures || failures.count < MOST_FAILURES[measure]) continue;
      const seconds = Math.ceil((failures.until - this.now()) / 1000);
      if (seconds > 0) throw new Throttled('Too many wrong passwords.', seconds);
    }
  }

  fail(attempt: Attempt): void {
    const now = this.now();
    for (const key of Object.values(keysOf(attempt))) {
      const failures = this.#failures.get(key);
      if (failures && failures.until > now) failures.count += 1;
      else this.#failures.set(key, { count: 1, until: now + WINDOW_MILLISECONDS });
    }
  }

  succeed(attempt: Attempt): void {
    const { pair } = keysOf(attempt);
    this.#failures.delete(pair);
    this.#familiar.set(pair, true);
  }
}

function keysOf({ username, address }: Attempt): Record<Measure, string> {
  return {
    pair: `pair ${address} ${username}`,
    username: `username ${username}`,
    address: `address ${address}`,
  };
}
