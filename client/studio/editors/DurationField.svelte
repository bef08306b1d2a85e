<script lang="ts">
  import Labelled from '../../ui/Labelled.svelte';
  import { durationParts, UNITS } from './schedule-kinds';

  interface Props {
    label: string;
    value: string;
    onchange: (value: string) => void;
  }

  let { label, value, onchange }: Props = $props();
  const parts = $derived(durationParts(value));
</script>

<Labelled {label} help={parts ? undefined : 'As in ISO 8601: PT1H30M is an hour and a half.'}>
  {#snippet children(control)}
    {#if parts}
      {const { amount, unit } = $derived(parts)}
      <div>
        <input
          {...control}
          type="number"
          min="0"
          value={amount}
          oninput={({ currentTarget }) => onchange(unit.replace('#', currentTarget.value))}
        />
        <select
          aria-label="Unit"
          value={unit}
          onchange={({ currentTarget }) => onchange(currentTarget.value.replace('#', amount))}
        >
          {#each Object.entries(UNITS) as [form, text] (form)}
            <option value={form}>
              {text}
            </option>
          {/each}
        </select>
      </div>
    {:else}
      <input {...control} {value} onchange={({ currentTarget }) => onchange(currentTarget.value)} />
    {/if}
  {/snippet}
</Labelled>

<style>
  div {
    display: flex;
    gap: var(--space-2);
  }
</style>
