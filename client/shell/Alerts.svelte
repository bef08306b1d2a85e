<!-- @component What concerns the whole app: an expired sign-in or full storage. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import { useReplica } from '../session/live-replica.svelte';
  import { session } from '../session/session.svelte';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';

  const AFTER_FIRST_SCREEN_MS = 1000;

  const live = useReplica();
  /** The prompt comes once. After that the banner is the way back to it. */
  let isPrompting = $derived(session.isExpired);
  let DeviceAlerts = $state<Component>();

  setTimeout(() => {
    import('../devices/DeviceAlerts.svelte').then(
      (it) => (DeviceAlerts = it.default),
      console.warn,
    );
  }, AFTER_FIRST_SCREEN_MS);
</script>

<div>
  <DeviceAlerts />
  {#if session.isExpired}
    <Banner tone="amber">
      Your sign-in has expired. Your work stays on this device.
      {#snippet actions()}
        <Button onclick={() => (isPrompting = true)}>Renew sign-in</Button>
      {/snippet}
    </Banner>
  {/if}
  {#if live.current.connection === 'failing'}
    <Banner tone="red">This device cannot store what the server sends. Free some space.</Banner>
  {/if}
</div>

{#if isPrompting}
  {#await import('./RenewSignIn.svelte') then { default: RenewSignIn }}
    <RenewSignIn onclose={() => (isPrompting = false)} />
  {/await}
{/if}

<style>
  div {
    --radius: 0;
  }
</style>
