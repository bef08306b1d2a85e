<script lang="ts">
  import type { FieldOf, InputProps } from './input';

  let { value, control, onchange }: InputProps<FieldOf<'longText'>> = $props();
</script>

<textarea {...control} bind:value={() => String(value ?? ''), (text) => onchange(text || null)}
></textarea>
