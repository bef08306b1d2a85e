<script lang="ts">
  import Segmented from '../../ui/Segmented.svelte';
  import type { FieldOf, InputProps } from './input';

  const MAX_SEGMENTS = 4;
  const MAX_CHARACTERS = 24;

  let { field, value, control, onchange }: InputProps<FieldOf<'choice'>> = $props();
  const { options } = $derived(field);
  const chosen = $derived(value === null ? null : String(value));
  const isRetired = $derived(chosen !== null && options.every(({ name }) => name !== chosen));
  const fits = $derived(
    options.length <= MAX_SEGMENTS &&
      options.map(({ label }) => label).join('').length <= MAX_CHARACTERS,
  );
</script>

{#if fits && !isRetired}
  <Segmented {control} {options} value={chosen} {onchange} />
{:else}
  <select {...control} bind:value={() => chosen ?? '', (name) => onchange(name || null)}>
    <option value="">Not chosen</option>
    {#if isRetired}<option value={chosen} disabled>{chosen}</option>{/if}
    {#each options as { name, label } (name)}<option value={name}>{label}</option>{/each}
  </select>
{/if}
