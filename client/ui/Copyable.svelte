<!-- @component A text that is there to be copied, so the focus selects all of it. -->
<script lang="ts">
  import TextField from './TextField.svelte';

  let { label, help, value }: { label: string; help?: string; value: string } = $props();
</script>

<TextField {label} {help} {value} readonly onfocus={(event) => event.currentTarget.select()} />
