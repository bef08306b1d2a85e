<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Button from '../../ui/Button.svelte';
  import TextField from '../../ui/TextField.svelte';
  import type { Pair } from './pairs';

  interface Props {
    label: string;
    pairs: Pair[];
    /** The names are given, and there can be no others. */
    isFixed?: boolean;
  }

  let { label, pairs = $bindable(), isFixed = false }: Props = $props();
</script>

<fieldset class="stack">
  <legend>{label}</legend>
  {#each pairs as pair (pair)}
    {#if isFixed}
      <TextField label={pair.name} bind:value={pair.text} />
    {:else}
      <div>
        <input aria-label="Name" placeholder="Name" autocapitalize="off" bind:value={pair.name} />
        <input aria-label="Value of {pair.name}" placeholder="Value" bind:value={pair.text} />
      </div>
    {/if}
  {/each}
  {#if !isFixed}
    <Button icon={Plus} onclick={() => pairs.push({ name: '', text: '' })}>Add a value</Button>
  {/if}
</fieldset>

<style>
  fieldset,
  div {
    gap: var(--space-2);
  }
  legend {
    margin-bottom: var(--space-1);
  }
  div {
    display: flex;
  }
</style>
