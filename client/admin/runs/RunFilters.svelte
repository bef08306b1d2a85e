<!-- @component Narrows the list of runs, and holds or resumes the queue. -->
<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import X from '@lucide/svelte/icons/x';
  import { RUN_STATES, type QueueState } from '#shared/model/run';
  import { titleOf } from '../../field/format';
  import { formatCount } from '../../language/format';
  import { plural } from '../../language/language';
  import { useReplica } from '../../session/live-replica.svelte';
  import { adminPath } from '../../session/navigation';
  import { session } from '../../session/session.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Chips from '../../ui/Chips.svelte';
  import type { AddressFilter } from '../address';
  import { queuedIn, type AppFile } from './app-file';
  import { setHeld } from './control';
  import { RUN_LOOKS } from './words';

  interface Props {
    filter: AddressFilter<'state' | 'name' | 'document'>;
    queue: QueueState;
  }

  let { filter, queue }: Props = $props();
  const live = useReplica();
  const sources = session.request<AppFile>('/app').then(queuedIn, () => []);
  const document = $derived(live.paced.document(filter.values.document ?? ''));
  // The counts are of the whole queue, and would mislead beside a part of it.
  const isWhole = $derived(!filter.values.name && !filter.values.document);
  const chips = $derived([
    { label: 'All' },
    ...RUN_STATES.map((name) => ({
      name,
      label: RUN_LOOKS[name].label,
      count: isWhole ? formatCount(queue.counts[name]) : undefined,
    })),
  ]);
</script>

<div class="cluster">
  {#await sources then all}
    <select
      aria-label="Process or action"
      bind:value={() => filter.values.name ?? '', (name) => filter.narrow({ name })}
    >
      <option value="">Every process and action</option>
      {#each all as { name, label }, index (index)}<option value={name}>{label}</option>{/each}
    </select>
  {/await}
  {#if filter.values.document}
    <Button icon={X} onclick={() => filter.narrow({ document: undefined })}>
      <span class="truncate">Only {document ? titleOf(live.paced, document) : 'one document'}</span>
    </Button>
  {/if}
  <Button icon={queue.held ? Play : Pause} onclick={() => setHeld(!queue.held)}>
    {queue.held ? 'Resume queue' : 'Hold queue'}
  </Button>
</div>
{#if queue.held}
  <Banner tone="amber">The queue is held. Only bulk actions start until you resume it.</Banner>
{:else if queue.heldProcesses.length > 0}
  <Banner tone="amber">
    {plural(queue.heldProcesses.length, '# process is held.', '# processes are held.')}
    {#snippet actions()}<Button href={adminPath('processes')}>See which</Button>{/snippet}
  </Banner>
{/if}
<Chips
  label="Show by state"
  {chips}
  bind:value={() => filter.values.state, (state) => filter.narrow({ state })}
/>

<style>
  select {
    flex: 1 1 12rem;
    width: auto;
  }
</style>
