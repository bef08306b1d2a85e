<!-- @component A secret that the server will not tell again, ready to be copied. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { attempt } from '../ui/attempt';
  import Button from '../ui/Button.svelte';
  import Copyable from '../ui/Copyable.svelte';

  let { label, help, value }: { label: string; help: string; value: string } = $props();
  let isCopied = $state(false);

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(value);
    isCopied = true;
  }
</script>

<Copyable {label} {help} {value} />
{#if navigator.clipboard}
  <Button icon={Copy} onclick={() => attempt(copy)}>{isCopied ? 'Copied' : 'Copy'}</Button>
{/if}
