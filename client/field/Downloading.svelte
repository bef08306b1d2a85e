<!-- @component Stands in for a screen until the first sync has brought what it needs. -->
<script lang="ts">
  import CloudOff from '@lucide/svelte/icons/cloud-off';
  import { useReplica } from '../session/live-replica.svelte';
  import Empty from '../ui/Empty.svelte';
  import Loading from '../ui/Loading.svelte';

  const live = useReplica();
</script>

{#if ['connecting', 'syncing'].includes(live.current.connection)}
  <Loading label="Downloading your documents…" />
{:else}
  <Empty
    icon={CloudOff}
    title="Waiting for a connection"
    text="This device has not downloaded your documents yet. After that it works offline."
  />
{/if}
