<!-- @component One thing in a ruled list, with what can be done to it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, detail, children }: { title: string; detail?: string; children?: Snippet } =
    $props();
</script>

<li class="cluster">
  <div class="name">
    <strong>{title}</strong>
    {#if detail}<p class="small soft">{detail}</p>{/if}
  </div>
  <div class="cluster">{@render children?.()}</div>
</li>

<style>
  li {
    padding-block: var(--space-2);
  }
  .name {
    flex: 1 1 10rem;
    min-width: 0;
  }
</style>
