<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import type { InputProps } from './input';

  interface Props extends Omit<InputProps, 'field'> {
    attributes?: HTMLInputAttributes;
  }

  let { value, control, onchange, attributes }: Props = $props();

  /** Pasted text often ends in a space, which nobody sees and which would make it another value. */
  let typed = $state<string>();
  const text = $derived(String(value ?? ''));

  function change(next: string): void {
    typed = next;
    onchange(next.trim() || null);
  }
</script>

<input
  {...control}
  {...attributes}
  autocomplete="off"
  bind:value={() => (typed?.trim() === text ? typed : text), change}
  onblur={() => (typed = undefined)}
/>
