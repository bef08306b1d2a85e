<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import { useReplica } from '../session/live-replica.svelte';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import Seat from './Seat.svelte';

  const live = useReplica();
  /** Counts the drafts that the server has replaced by another, each of which needs a new studio. */
  let generation = $state(0);
</script>

{#if live.current.user.admin}
  {#key generation}<Seat onreplaced={() => (generation += 1)} />{/key}
{:else}
  <Empty icon={Lock} title="The studio is for admins">
    <Button href="/">Back to my work</Button>
  </Empty>
{/if}
