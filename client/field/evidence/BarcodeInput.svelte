<script lang="ts">
  import type { InputProps } from '../inputs/input';
  import TextInput from '../inputs/TextInput.svelte';
  import ScanButton from './ScanButton.svelte';

  let { value, control, onchange }: InputProps = $props();
</script>

<div>
  <TextInput
    {value}
    {control}
    {onchange}
    attributes={{ autocapitalize: 'none', spellcheck: false }}
  />
  <ScanButton onscan={onchange} />
</div>

<style>
  div {
    display: flex;
    gap: var(--space-2);
  }
</style>
