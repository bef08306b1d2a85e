<script lang="ts">
  import { swapSeparators } from '../../language/language';
  import type { FieldOf, InputProps } from './input';
  import { withDecimalPoint } from './typed';

  let { field, value, control, onchange }: InputProps<FieldOf<'integer' | 'decimal'>> = $props();

  /** Stays as it was typed, comma and all, until the user moves on. */
  let typed = $state<string>();
  const unit = $derived(field.type === 'decimal' ? field.unit : undefined);
  // Some number pads have no minus sign, so only a field that needs none asks for one.
  const inputmode = $derived(Number(field.min) >= 0 ? 'decimal' : 'text');

  function change(text: string): void {
    typed = text;
    onchange(withDecimalPoint(text).trim() || null);
  }
</script>

<div>
  <input
    {...control}
    {inputmode}
    autocomplete="off"
    style:padding-right={unit && `${unit.length + 2}ch`}
    bind:value={() => typed ?? swapSeparators(String(value ?? '')), change}
    onblur={() => (typed = undefined)}
  />
  {#if unit}<span class="soft">{unit}</span>{/if}
</div>

<style>
  div {
    position: relative;
  }
  input {
    font-variant-numeric: tabular-nums;
  }
  span {
    position: absolute;
    top: 50%;
    right: var(--space-3);
    pointer-events: none;
    translate: 0 -50%;
  }
</style>
