<script lang="ts">
  import type { FieldOf, InputProps } from './input';
  import { toWallClock } from './typed';

  let { value, control, onchange }: InputProps<FieldOf<'datetime'>> = $props();

  function change(text: string): void {
    onchange(text ? new Date(text).toJSON() : null);
  }
</script>

<input
  {...control}
  type="datetime-local"
  max="9999-12-31T23:59"
  bind:value={() => toWallClock(String(value ?? '')), change}
/>
