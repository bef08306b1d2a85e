import { createContext } from 'svelte';
import type { Replica } from '../replica/replica';

const PACE_MS = 300;

/** Each step of a first sync sorts a longer list, so the steps get further apart as it grows. */
const FILLING_MS_PER_DOCUMENT = 0.1;

/** Makes the replica reactive: whatever reads through it runs again when it changes. */
export class LiveReplica {
  readonly #replica: Replica;
  #latest: { replica: Replica };
  #paced: { replica: Replica };
  #timer: ReturnType<typeof setTimeout> | undefined;
  #wasFilled = false;

  constructor(replica: Replica) {
    this.#replica = replica;
    this.#latest = $state.raw({ replica });
    this.#paced = $state.raw(this.#latest);
    replica.subscribe(() => {
      this.#latest = { replica };
      if (this.#timer === undefined || replica.isFilled !== this.#wasFilled) this.#catchUp();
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
    this.#wasFilled = this.#replica.isFilled;
    clearTimeout(this.#timer);
    this.#timer = isBehind ? setTimeout(() => this.#catchUp(), this.#pause()) : undefined;
  }

  #pause(): number {
    const replica = this.#replica;
    if (replica.isFilled) return PACE_MS;
    let count = 0;
    for (const type of replica.app.types.keys()) count += replica.documents(type).length;
    return Math.max(PACE_MS, count * FILLING_MS_PER_DOCUMENT);
  }
}

export const [useReplica, provideReplica] = createContext<LiveReplica>();
