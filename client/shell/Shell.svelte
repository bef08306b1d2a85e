<script lang="ts">
  import { Router } from 'sv-router';
  import { getAbortSignal, onMount, untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { announceVerdict } from '../field/messages';
  import type { Replica } from '../replica/replica';
  import type { Facts } from '../replica/reporter';
  import { provideFormSource } from '../session/form-source';
  import { LiveReplica, provideReplica } from '../session/live-replica.svelte';
  import { useNavigation } from '../session/navigation';
  import { session } from '../session/session.svelte';
  import Alerts from './Alerts.svelte';
  import BottomBar from './BottomBar.svelte';
  import Connection from './Connection.svelte';
  import { notifications } from './notifications/notifications.svelte';
  import { renewPush } from './notifications/push';
  import Sidebar from './Sidebar.svelte';

  const CONNECT_AFTER_MS = 200;

  let { replica }: { replica: Replica } = $props();
  const live = provideReplica(new LiveReplica(untrack(() => replica)));
  provideFormSource(live);
  const isWide = new MediaQuery('min-width: 60rem');
  const { route } = useNavigation();
  /** The studio has a frame of its own. */
  const isFramed = $derived(route.pathname !== '/studio');
  const token = $derived(session.current?.token);
  const isRejected = $derived(live.current.connection === 'signedOut');
  const isOnline = $derived(live.current.connection === 'online');
  let visibility = $state<Document['visibilityState']>();

  async function describe(): Promise<Facts> {
    return (await import('../devices/facts')).readFacts();
  }

  $effect(() => {
    const origin = location.origin.replace(/^http/, 'ws');
    if (!token) return;
    // A device that has something to show does that first, and loads the code for syncing after.
    const delay = untrack(() => replica.isFilled) ? CONNECT_AFTER_MS : 0;
    const timer = setTimeout(() => replica.connect({ origin, token, describe }), delay);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    if (isRejected) untrack(() => session.expire(token));
  });

  // A browser gives all its tabs six connections between them, so a hidden tab holds none.
  $effect(() => {
    if (isOnline && visibility === 'visible') void notifications.follow(getAbortSignal());
  });

  $effect(() => {
    if (isOnline) void renewPush().catch(console.warn);
  });

  onMount(() => {
    // Without this, a browser that is short of space may drop unsent work.
    void navigator.storage?.persist();
    return replica.onVerdict(announceVerdict);
  });
</script>

<svelte:window ononline={() => replica.retryNow()} />
<svelte:document bind:visibilityState={visibility} />

<div class={['shell', { wide: isWide.current }]}>
  {#if isFramed && isWide.current}
    <Sidebar />
  {:else if isFramed}
    <header>
      <img src="/icon.svg" alt="" width="32" height="32" />
      <strong class="truncate">{live.current.app.label}</strong>
      <Connection />
    </header>
  {/if}
  <main>
    <Alerts />
    <Router />
  </main>
  {#if isFramed && !isWide.current}<BottomBar />{/if}
</div>

<style>
  .shell {
    position: fixed;
    inset: 0;
    display: flex;
    flex-direction: column;
    padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom)
      env(safe-area-inset-left);
    background: var(--frame);
  }
  .wide {
    flex-direction: row;
  }
  header {
    display: flex;
    align-items: center;
    padding: var(--space-1) var(--gutter) var(--space-1) calc(var(--gutter) - var(--space-2));
    color: var(--on-frame);
  }
  strong {
    flex: 1;
  }
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    background: var(--paper);
  }
</style>
