<script lang="ts">
  import TextField from '../ui/TextField.svelte';

  interface Props {
    label: string;
    value: string;
    required?: boolean;
    help?: string;
  }

  let { label, value = $bindable(), required = true, help }: Props = $props();
</script>

<TextField {label} {help} {required} type="password" autocomplete="new-password" bind:value />
