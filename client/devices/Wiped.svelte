<!-- @component Says so when the device's database is not the one that this browser had before. -->
<script lang="ts">
  import { useReplica } from '../session/live-replica.svelte';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';

  const live = useReplica();
  const key = `docket.device:${live.untracked.user.username}`;
  const device = $derived(live.current.device.mirror.progress.device);
  let known = $state(localStorage.getItem(key));

  function accept(): void {
    known = device;
    localStorage.setItem(key, device);
  }

  $effect(() => {
    if (known === null) accept();
  });
</script>

{#if known !== null && known !== device}
  <Banner tone="amber">
    The browser wiped Docket’s storage on this device. Work that had not been sent is gone, and
    nothing was deleted from the server.
    {live.current.isFilled
      ? 'Your documents have been downloaded again.'
      : 'Your documents come again as soon as there is a connection.'}
    {#snippet actions()}<Button onclick={accept}>Understood</Button>{/snippet}
  </Banner>
{/if}
