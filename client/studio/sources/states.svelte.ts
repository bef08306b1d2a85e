import type { SourceState } from '#shared/model/crawl';
import { Following } from '../../session/following.svelte';
import type { Studio } from '../studio.svelte';

interface Answer {
  readonly sources: readonly SourceState[];
  readonly asOf: number;
}

/** The published sources as the server has them, for as long as the component that asked lives. */
export class SourceStates extends Following<Answer> {
  constructor(studio: Studio) {
    // A publication is no news of a run, so nothing else would wake the reading.
    const version = $derived(studio.published.version);
    super(() => (version > 0 ? '/sources' : undefined));
  }

  of(name: string): SourceState | undefined {
    return this.answer?.sources.find((it) => it.name === name);
  }
}
