import { createContext } from 'svelte';
import type { Replica } from '../replica/replica';

const PACE_MS = 300;

/** Makes the replica reactive: whatever reads through it runs again when it changes. */
export class LiveReplica {
  readonly #replica: Replica;
  #latest: { replica: Replica };
  #paced: { replica: Replica };
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(replica: Replica) {
    this.#replica = replica;
    this.#latest = $state.raw({ replica });
    this.#paced = $state.raw(this.#latest);
    replica.subscribe(() => {
      this.#latest = { replica };
      if (this.#timer === undefined) this.#catchUp();
    });
  }

  get current(): Replica {
    return this.#latest.replica;
  }

  /** For work over whole lists: a burst of changes is passed on only a few times a second. */
  get paced(): Replica {
    return this.#paced.replica;
  }

  /** For an effect that calls the replica, and must not run again because of it. */
  get untracked(): Replica {
    return this.#replica;
  }

  #catchUp(): void {
    const isBehind = this.#paced !== this.#latest;
    this.#paced = this.#latest;
    this.#timer = isBehind ? setTimeout(() => this.#catchUp(), PACE_MS) : undefined;
  }
}

export const [useReplica, provideReplica] = createContext<LiveReplica>();
