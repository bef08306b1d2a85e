import type { LiveReplica } from '../session/live-replica.svelte';
import { runChecks, type Check } from './checks';

/** A browser announces no change to its caches, its promise or its space. */
export class WatchedChecks {
  /** Undefined until they have run once. */
  current = $state.raw<readonly Check[]>();
  readonly isReady = $derived(this.current?.every(({ isMet }) => isMet));

  constructor(
    readonly live: LiveReplica,
    everyMilliseconds: number,
  ) {
    $effect(() => {
      void this.run();
      const timer = setInterval(() => document.hidden || this.run(), everyMilliseconds);
      return () => clearInterval(timer);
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
