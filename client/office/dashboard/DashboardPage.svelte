<script lang="ts">
  import ChartBar from '@lucide/svelte/icons/chart-bar';
  import Downloading from '../../field/Downloading.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Page from '../../ui/Page.svelte';
  import TypeFigures from './TypeFigures.svelte';

  const TICK_MS = 60_000;

  const live = useReplica();
  const types = $derived([...live.paced.app.types.values()].filter((it) => it.statuses.size > 1));
  let now = $state(Date.now());

  $effect(() => {
    const timer = setInterval(() => (now = Date.now()), TICK_MS);
    return () => clearInterval(timer);
  });
</script>

<Page title="Dashboard">
  {#snippet subtitle()}From the documents on this device{/snippet}
  {#if !live.paced.isFilled}
    <Downloading />
  {:else}
    {#each types as type (type.name)}
      <TypeFigures {type} {now} />
    {:else}
      <Empty icon={ChartBar} title="Nothing to count" text="Types with a workflow show up here." />
    {/each}
  {/if}
</Page>
