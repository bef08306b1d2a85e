<!-- @component A few options side by side. Tapping the chosen one again clears it. -->
<script lang="ts">
  import type { Control } from './Labelled.svelte';

  interface Props {
    control: Control;
    options: readonly { name: string; label: string }[];
    value: string | null;
    onchange: (value: string | null) => void;
  }

  let { control, options, value, onchange }: Props = $props();
</script>

<div role="radiogroup" {...control}>
  {#each options as { name, label } (name)}
    <label>
      <input
        type="radio"
        name={control.id}
        checked={name === value}
        onclick={() => onchange(name === value ? null : name)}
      />
      {label}
    </label>
  {/each}
</div>

<style>
  div {
    display: flex;
    border-radius: var(--radius);
  }
  label {
    position: relative;
    display: grid;
    flex: 1 1 auto;
    place-items: center;
    min-width: var(--touch);
    min-height: var(--touch);
    padding: 0 var(--space-2);
    border: 1px solid var(--edge);
    background: var(--surface);
    font-weight: 600;
    line-height: 1.1;
    text-align: center;
  }
  label + label {
    border-left: 0;
  }
  label:first-child {
    border-start-start-radius: inherit;
    border-end-start-radius: inherit;
  }
  label:last-child {
    border-start-end-radius: inherit;
    border-end-end-radius: inherit;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }
  label:has(:focus-visible) {
    z-index: 1;
    outline: 3px solid var(--focus);
    outline-offset: 1px;
  }
  input {
    position: absolute;
    width: 100%;
    height: 100%;
    cursor: pointer;
    opacity: 0;
  }
</style>
