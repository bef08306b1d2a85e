<script lang="ts">
  import type { InputProps } from '../inputs/input';
  import ScanButton from './ScanButton.svelte';

  let { value, control, onchange }: InputProps = $props();
</script>

<div>
  <input
    {...control}
    autocomplete="off"
    autocapitalize="none"
    spellcheck="false"
    bind:value={() => String(value ?? ''), (text) => onchange(text || null)}
  />
  <ScanButton onscan={onchange} />
</div>

<style>
  div {
    display: flex;
    gap: var(--space-2);
  }
</style>
