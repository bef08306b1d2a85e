import * as prng from 'lib0/prng';

/** The simulation's only source of chance, so that a seed gives the same run again. */
export class Dice {
  #generator;

  constructor(seed) {
    this.#generator = prng.create(seed);
  }

  below(limit) {
    return Math.floor(this.#generator.next() * limit);
  }

  chance(probability) {
    return this.#generator.next() < probability;
  }

  /** Undefined for an empty list. */
  pick(list) {
    return list[this.below(list.length)];
  }

  /** Picks from pairs of a weight and a thing. */
  weighted(pairs) {
    return this.pick(pairs.flatMap(([weight, thing]) => Array(weight).fill(thing)));
  }
}
