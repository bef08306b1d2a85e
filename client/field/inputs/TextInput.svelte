<script lang="ts">
  import type { FieldOf, InputProps } from './input';

  let { value, control, onchange }: InputProps<FieldOf<'text'>> = $props();
</script>

<input
  {...control}
  autocomplete="off"
  bind:value={() => String(value ?? ''), (text) => onchange(text || null)}
/>
