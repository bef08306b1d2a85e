<script lang="ts">
  import CloudOff from '@lucide/svelte/icons/cloud-off';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import { exportAppFile } from './publish/files';
  import { useStudio } from './studio.svelte';

  const studio = useStudio();
</script>

{#snippet exporting()}
  <Button onclick={() => exportAppFile(studio.file, 'draft')}>Export the draft</Button>
{/snippet}

<div>
  {#if studio.isUnstored}
    <Banner tone="red" actions={exporting}>
      This device could not store a change. Free some space, and stay online until you are done.
    </Banner>
  {/if}
  {#if studio.state === 'refused'}
    <Banner tone="red" actions={exporting}>
      The server does not take your changes, so they are only on this device. Sign in again as an
      admin.
    </Banner>
  {:else if studio.state === 'offline'}
    <Banner tone="amber" icon={CloudOff}>
      You are offline. Your changes stay on this device, and merge once you are back.
    </Banner>
  {/if}
  {#if studio.setAside}
    {const file = $derived(studio.setAside)}
    <Banner tone="amber">
      The server’s data has been replaced or restored. This device has a draft with changes that the
      server lacks.
      {#snippet actions()}
        <Button disabled={studio.state !== 'live'} onclick={() => studio.bringBack(file)}>
          Bring them back
        </Button>
        <Button onclick={() => exportAppFile(file, 'earlier-draft')}>Export them</Button>
        <Button onclick={() => studio.forgetSetAside()}>Forget them</Button>
      {/snippet}
    </Banner>
  {/if}
</div>

<style>
  div {
    --radius: 0;
  }
</style>
