import { DAY } from '#shared/expressions/dates';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import type { Connection } from '../store/database';
import { addToTallies, findTallies, removeTallies } from '../store/tallies';

const WINDOW_MILLISECONDS = 15 * 60_000;
const FAMILIAR_MILLISECONDS = 90 * DAY;

/** Wrong passwords allowed in one window. */
export const MAX_FAILURES = { pair: 10, username: 100, address: 300 };

type Measure = keyof typeof MAX_FAILURES;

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
 * It counts in the store, so that all servers count as one.
 */
export class Throttle {
  constructor(
    readonly core: Pick<Core, 'now' | 'vault'>,
    /** The sentence that it refuses with. Throttles with different ones count apart. */
    readonly cause = 'Too many wrong passwords.',
    readonly limits = MAX_FAILURES,
  ) {}

  async check(sql: Connection, attempt: Attempt): Promise<void> {
    const now = this.core.now();
    const keys = this.#keysOf(attempt);
    const found = await findTallies(sql, Object.values(keys), now);
    const tallies = new Map(found.map((it) => [it.id, it]));
    const measures = tallies.has(keys.familiar) ? ['pair'] : Object.keys(this.limits);
    for (const measure of measures as Measure[]) {
      const counted = tallies.get(keys[measure]);
      if (!counted || counted.tally < this.limits[measure]) continue;
      throw new Throttled(this.cause, Math.ceil((counted.expiresAt - now) / 1000));
    }
  }

  count(sql: Connection, attempt: Attempt): Promise<void> {
    const { pair, username, address } = this.#keysOf(attempt);
    const now = this.core.now();
    const window = { now, expiresAt: now + WINDOW_MILLISECONDS };
    return addToTallies(sql, [pair, username, address], window);
  }

  async succeed(sql: Connection, attempt: Attempt): Promise<void> {
    const { pair, familiar } = this.#keysOf(attempt);
    const now = this.core.now();
    await removeTallies(sql, [pair, familiar]);
    await addToTallies(sql, [familiar], { now, expiresAt: now + FAMILIAR_MILLISECONDS });
  }

  /** They cannot be read back, since people type passwords into the field for the username. */
  #keysOf({ username, address }: Attempt): Record<Measure | 'familiar', string> {
    const key = (...parts: string[]): string => this.core.vault.derive([this.cause, ...parts]);
    return {
      pair: key('pair', address, username),
      familiar: key('familiar', address, username),
      username: key('username', username),
      address: key('address', address),
    };
  }
}
