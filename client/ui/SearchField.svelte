<script lang="ts">
  import Search from '@lucide/svelte/icons/search';

  let { label, value = $bindable() }: { label: string; value: string } = $props();
</script>

<div>
  <Search size={20} />
  <input type="search" aria-label={label} placeholder={label} autocomplete="off" bind:value />
</div>

<style>
  div {
    position: relative;
    flex: 1 1 9rem;
  }
  div :global(svg) {
    position: absolute;
    inset: 0 auto 0 var(--space-3);
    margin: auto;
    color: var(--ink-soft);
    pointer-events: none;
  }
  input {
    padding-left: var(--space-6);
  }
</style>
