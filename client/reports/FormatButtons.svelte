<!-- @component A button for each format, which says so while its file is being made. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { FORMAT_NAMES, FORMATS, type Format } from '#shared/reports/formats';
  import { translate } from '../language/translate.svelte';
  import { attempt } from '../ui/attempt';
  import Button from '../ui/Button.svelte';

  let { label, make }: { label: string; make: (format: Format) => Promise<void> } = $props();
  let making = $state<Format>();

  async function start(format: Format): Promise<void> {
    if (making) return;
    making = format;
    await attempt(() => make(format));
    making = undefined;
  }
</script>

<div class="cluster" role="group" aria-label={label}>
  {#each FORMAT_NAMES as format (format)}
    <Button
      icon={format === 'pdf' ? Download : undefined}
      aria-busy={making === format}
      onclick={() => start(format)}
    >
      {translate(FORMATS[format].label)}
    </Button>
  {/each}
  <span class="small soft" role="status">{making ? 'Making it…' : ''}</span>
</div>

<style>
  div {
    gap: var(--space-2);
  }
</style>
