<!-- @component Names the document that previews are worked out on, and lets the admin switch it. -->
<script lang="ts">
  import type { Document } from '#shared/model/document';
  import { titleOf } from '../../field/format';
  import { Search } from '../../field/list/search';
  import { useReplica } from '../../session/live-replica.svelte';
  import { MOCK } from './mock';
  import { chosenSamples } from './sample.svelte';
  import SearchMenu from './SearchMenu.svelte';

  const MAX_OFFERED = 30;

  let { sample }: { sample: Document } = $props();
  const live = useReplica();
  const title = $derived(sample.id.startsWith(MOCK) ? 'mock values' : titleOf(live.paced, sample));
  let anchor = $state<HTMLElement>();

  function search(query: string): { id: string; group: string; label: string }[] {
    const replica = live.untracked;
    const type = replica.app.types.get(sample.type);
    const found = type ? Search.of(type).find(replica, replica.documents(type.name), query) : [];
    const documents = found
      .slice(0, MAX_OFFERED)
      .map((it) => ({ id: it.id, group: 'On this device', label: titleOf(replica, it) }));
    return [...documents, { id: MOCK, group: 'Made up', label: 'Mock values' }];
  }
</script>

<button
  type="button"
  class="truncate"
  title="Choose another sample"
  aria-haspopup="dialog"
  onclick={(event) => (anchor = event.currentTarget)}
>
  on {title}
</button>
{#if anchor}
  <SearchMenu
    {anchor}
    label="Find a sample"
    {search}
    onpick={({ id }) => chosenSamples.set(sample.type, id)}
    onclose={() => (anchor = undefined)}
  />
{/if}

<style>
  button {
    min-height: var(--touch);
    max-width: 14rem;
    color: var(--accent);
    text-decoration: underline;
  }
</style>
