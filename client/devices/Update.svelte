<!-- @component Offers a new build, and takes it unasked once the server refuses this one. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { useReplica } from '../session/live-replica.svelte';
  import { useNavigation } from '../session/navigation';
  import { updates } from '../shell/updates.svelte';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';

  const QUIET_MS = 3000;
  const CHECK_EVERY_MS = 30_000;
  /** Pages that only list things. A form may be waiting for the camera, however quiet it is. */
  const LISTS = /^\/(documents\/[^/]+|inbox|notifications)?$/;

  const live = useReplica();
  const { route } = useNavigation();
  const connection = $derived(live.current.connection);
  let hasStoodDown = $state(false);
  const isOutdated = $derived(hasStoodDown || connection === 'outdated');
  let wasTouched = false;

  function updateIfAtRest(): void {
    const isInUse = wasTouched || document.querySelector('dialog[open], :read-write:focus');
    wasTouched = false;
    if (isInUse || !LISTS.test(route.pathname) || !live.untracked.isAllStored) return;
    // Two steps, each at rest, since activating takes a while. Neither repeats without a new build.
    if (updates.isActive) location.reload();
    else updates.activate();
  }

  $effect(() => {
    if (!isOutdated) return;
    updates.check();
    const checking = setInterval(() => updates.check(), CHECK_EVERY_MS);
    const resting = setInterval(updateIfAtRest, QUIET_MS);
    return () => [checking, resting].forEach(clearInterval);
  });

  // This tab may hold the device's one connection, which a tab of the new build could use.
  $effect(() => {
    if (!isOutdated || !updates.isActive) return;
    hasStoodDown = true;
    untrack(() => live.untracked.standDown());
  });
</script>

<svelte:window
  onkeydowncapture={() => (wasTouched = true)}
  onpointerdowncapture={() => (wasTouched = true)}
/>

{#if connection === 'ahead'}
  <Banner tone="amber">
    The server runs an older version of Docket than this device. Your work is kept, and is sent once
    the server is upgraded.
  </Banner>
{:else if updates.isReady}
  <Banner>
    A new version of Docket is ready. Your work is kept.
    {#snippet actions()}<Button onclick={() => updates.install()}>Update now</Button>{/snippet}
  </Banner>
{:else if isOutdated}
  <Banner tone="amber">
    The server runs another version of Docket. Your work is kept until this device has it too.
    {#snippet actions()}<Button onclick={() => updates.install()}>Get it now</Button>{/snippet}
  </Banner>
{/if}
