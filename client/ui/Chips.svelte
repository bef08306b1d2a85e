<!-- @component Narrows a list to one of a few kinds, or to none of them in particular. -->
<script lang="ts">
  interface Props {
    label: string;
    chips: readonly { name?: string; label: string; count?: string }[];
    value: string | undefined;
  }

  let { label, chips, value = $bindable() }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each chips as chip (chip.name)}
    <button type="button" aria-pressed={value === chip.name} onclick={() => (value = chip.name)}>
      {chip.label}
      {#if chip.count}<span>{chip.count}</span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
    gap: var(--space-1);
    overflow-x: auto;
    scrollbar-width: thin;
  }
  button {
    flex: none;
    min-height: var(--touch);
    padding: 0 var(--space-4);
    border-radius: var(--touch);
    color: var(--ink-soft);
    font-weight: 650;
    outline-offset: -3px;
  }
  button:hover {
    background: var(--sunken);
  }
  button[aria-pressed='true'] {
    background: var(--ink);
    color: var(--paper);
  }
  span {
    margin-left: var(--space-1);
    font-weight: 400;
  }
</style>
