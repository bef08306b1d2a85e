<!-- @component The heading of a row or column of the matrix, which sets all of its cells. -->
<script lang="ts" generics="Value">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    choices: readonly (readonly [Value, string])[];
    onpick: (value: Value) => void;
    children: Snippet;
  }

  let { label, choices, onpick, children }: Props = $props();

  function onchange({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    const choice = choices[currentTarget.selectedIndex - 1];
    currentTarget.selectedIndex = 0;
    if (choice) onpick(choice[0]);
  }
</script>

<div>
  {@render children()}
  <ChevronDown size={14} />
  <select aria-label={label} title={label} {onchange}>
    <option hidden>{label}</option>
    {#each choices as [, text] (text)}<option>{text}</option>{/each}
  </select>
</div>

<style>
  div {
    position: relative;
    display: flex;
    align-items: center;
    justify-content: var(--justify, space-between);
    gap: var(--space-1);
    min-height: var(--touch);
    padding-inline: var(--space-2);
    border-radius: var(--radius);
  }
  div:hover {
    background: var(--sunken);
  }
  div:has(:focus-visible) {
    outline: 3px solid var(--focus);
    outline-offset: -3px;
  }
  select {
    position: absolute;
    inset: 0;
    opacity: 0;
    cursor: pointer;
  }
</style>
