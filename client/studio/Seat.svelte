<!-- @component Opens the draft for this admin, and keeps it connected. -->
<script lang="ts">
  import CloudOff from '@lucide/svelte/icons/cloud-off';
  import { onMount, untrack } from 'svelte';
  import { isNewerStorage } from '../replica/versioned';
  import { useReplica } from '../session/live-replica.svelte';
  import { useNavigation } from '../session/navigation';
  import { session } from '../session/session.svelte';
  import Superseded from '../shell/Superseded.svelte';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import Loading from '../ui/Loading.svelte';
  import { provideStudioNavigation, StudioNavigation } from './navigation.svelte';
  import { undoOnKey } from './shortcuts';
  import { provideStudio, Studio } from './studio.svelte';
  import Workbench from './Workbench.svelte';

  let { onreplaced }: { onreplaced: () => void } = $props();
  const studio = provideStudio(new Studio(useReplica().untracked.user, () => onreplaced()));
  provideStudioNavigation(new StudioNavigation(studio, useNavigation()));
  const token = $derived(session.current?.token);
  let isOpen = $state(false);
  let failure = $state<string>();

  onMount(() => {
    studio.open().then(
      () => (isOpen = true),
      (error: Error) => {
        studio.isSuperseded = isNewerStorage(error);
        failure = `This browser would not open its storage. ${error.message}`;
      },
    );
    return () => studio.close();
  });

  $effect(() => {
    if (isOpen && token && !studio.isSuperseded) untrack(() => studio.connect(token));
  });
</script>

<svelte:window onkeydown={(event) => undoOnKey(event, studio.history)} />

{#if studio.isSuperseded}
  <Superseded />
{:else if studio.isLoaded}
  <Workbench />
{:else if failure || studio.state === 'offline' || studio.state === 'refused'}
  <Empty
    icon={CloudOff}
    title="The draft cannot be opened"
    text={failure ??
      'It is not on this device yet. Open the studio once while you are online and signed in.'}
  >
    <Button href="/">Back to the app</Button>
  </Empty>
{:else}
  <Loading label="Opening the draft…" />
{/if}
