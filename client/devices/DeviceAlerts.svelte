<!-- @component What is seldom wrong with a device, and so loads after the first screen. -->
<script lang="ts">
  import { useReplica } from '../session/live-replica.svelte';
  import { deliverFarewells, forgetFarewell } from './farewells';
  import NotSecure from './NotSecure.svelte';
  import Update from './Update.svelte';
  import Wiped from './Wiped.svelte';

  const live = useReplica();
  const isOnline = $derived(live.current.connection === 'online');

  forgetFarewell(live.untracked.user.username);

  $effect(() => {
    if (isOnline) deliverFarewells().catch(console.warn);
  });
</script>

<NotSecure />
<Wiped />
<Update />
