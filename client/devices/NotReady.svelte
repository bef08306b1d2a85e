<!-- @component A quiet word for a device that would let its user down without a connection. -->
<script lang="ts">
  import { useReplica } from '../session/live-replica.svelte';
  import { WatchedChecks } from './watched-checks.svelte';

  const CHECK_EVERY_MS = 10_000;

  const checks = new WatchedChecks(useReplica(), CHECK_EVERY_MS);
</script>

{#if checks.isReady === false}<a href="/account" data-tone="amber">Not ready for offline</a>{/if}

<style>
  a {
    margin-left: var(--space-2);
    color: var(--tone);
    font-weight: 650;
    white-space: nowrap;
  }
</style>
