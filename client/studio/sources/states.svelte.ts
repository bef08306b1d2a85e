import { getAbortSignal } from 'svelte';
import type { SourceState } from '#shared/model/crawl';
import { follow } from '../../session/follow';
import type { Studio } from '../studio.svelte';

interface Answer {
  readonly sources: readonly SourceState[];
  readonly asOf: number;
}

/** The published sources as the server has them, for as long as the component that asked lives. */
export class SourceStates {
  all = $state.raw<readonly SourceState[]>();
  failure = $state<string>();

  constructor(studio: Studio) {
    const version = $derived(studio.published.version);
    const take = ({ sources, asOf }: Answer): number => {
      this.all = sources;
      this.failure = undefined;
      return asOf;
    };
    const fail = ({ message }: Error): void => void (this.failure = message);
    $effect(() => {
      // A publication is no news of a run, so nothing else would wake the reading.
      if (version > 0) void follow('/sources', { take, fail }, getAbortSignal());
    });
  }

  of(name: string): SourceState | undefined {
    return this.all?.find((it) => it.name === name);
  }
}
