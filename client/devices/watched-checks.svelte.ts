import type { LiveReplica } from '../session/live-replica.svelte';
import { poll } from '../session/poll';
import { runChecks, type Check } from './checks';

/** A browser announces no change to its caches, its promise or its space. */
export class WatchedChecks {
  /** Undefined until they have run once. */
  current = $state.raw<readonly Check[]>();
  readonly isReady = $derived(this.current?.every(({ isMet }) => isMet));

  constructor(
    readonly live: LiveReplica,
    everyMs: number,
  ) {
    $effect(() => {
      void this.run();
      return poll(() => this.run(), everyMs);
    });
  }

  async run(): Promise<void> {
    try {
      this.current = await runChecks(this.live.untracked.device);
    } catch (error) {
      const text = `This device’s storage cannot be read. ${(error as Error).message}`;
      this.current = [{ name: 'data', isMet: false, text }];
    }
  }
}
