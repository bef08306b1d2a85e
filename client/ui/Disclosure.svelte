<!-- @component Something that is drawn only once it is asked for. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
  let open = $state(false);
</script>

<details bind:open>
  <summary>{label}</summary>
  {#if open}{@render children()}{/if}
</details>

<style>
  summary {
    width: fit-content;
    padding-block: var(--space-3);
    color: var(--accent);
    font-weight: 650;
    cursor: pointer;
  }
</style>
