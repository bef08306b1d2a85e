<script lang="ts">
  import ScanBarcode from '@lucide/svelte/icons/scan-barcode';
  import Button from '../../ui/Button.svelte';

  let { onscan }: { onscan: (code: string) => void } = $props();
  let isOpen = $state(false);

  function take(code: string): void {
    isOpen = false;
    onscan(code);
  }
</script>

<Button icon={ScanBarcode} terse onclick={() => (isOpen = true)}>Scan</Button>

{#if isOpen}
  {#await import('./Scanner.svelte') then { default: Scanner }}
    <Scanner onscan={take} onclose={() => (isOpen = false)} />
  {/await}
{/if}
