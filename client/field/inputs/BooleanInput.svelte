<script lang="ts">
  import type { FieldOf, InputProps } from './input';

  let { value, control, onchange }: InputProps<FieldOf<'boolean'>> = $props();
</script>

<label class="option">
  <input {...control} type="checkbox" bind:checked={() => value === true, onchange} />
  <span aria-hidden="true">{value === true ? 'Yes' : 'No'}</span>
</label>
