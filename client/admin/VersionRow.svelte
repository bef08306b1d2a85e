<script lang="ts" module>
  export interface Version {
    readonly version: number;
    readonly publishedBy: string;
    readonly publishedAt: string;
  }
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import { nameOf } from '../field/format';
  import { formatMoment } from '../language/format';
  import { useReplica } from '../session/live-replica.svelte';
  import Badge from '../ui/Badge.svelte';

  interface Props extends Version {
    isInUse: boolean;
    children: Snippet;
  }

  let { version, publishedBy, publishedAt, isInUse, children }: Props = $props();
  const live = useReplica();
</script>

<li class="cluster">
  <div>
    <strong>Version {version}</strong>
    {#if isInUse}<Badge tone="green">In use</Badge>{/if}
    <p class="small soft">{nameOf(live.paced, publishedBy)} · {formatMoment(publishedAt)}</p>
  </div>
  {@render children()}
</li>

<style>
  li {
    padding-block: var(--space-2);
  }
  div {
    flex: 1;
  }
</style>
