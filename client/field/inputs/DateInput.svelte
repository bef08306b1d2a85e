<script lang="ts">
  import type { FieldOf, InputProps } from './input';

  let { value, control, onchange }: InputProps<FieldOf<'date'>> = $props();
</script>

<input
  {...control}
  type="date"
  max="9999-12-31"
  bind:value={() => String(value ?? ''), (text) => onchange(text || null)}
/>
