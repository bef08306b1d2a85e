<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { useReplica } from '../session/live-replica.svelte';
  import Button from '../ui/Button.svelte';
  import { notices } from '../ui/notices.svelte';
  import { WatchedChecks } from './watched-checks.svelte';

  const CHECK_EVERY_MS = 2_000;

  const id = $props.id();
  const live = useReplica();
  const checks = new WatchedChecks(live, CHECK_EVERY_MS);
  const isOnline = $derived(live.current.connection === 'online');

  async function persist(): Promise<void> {
    if (await navigator.storage.persist()) await checks.run();
    else notices.tell('warning', 'The browser said no. Add Docket to the home screen, then ask.');
  }

  /** A worker whose files were wiped never fetches them again, and a new one does. */
  async function download(): Promise<void> {
    await (await navigator.serviceWorker?.getRegistration())?.unregister();
    location.reload();
  }
</script>

{#if checks.current}
  <section class="card padded stack" aria-labelledby={id}>
    <h2 {id}>{checks.isReady ? 'Ready for offline' : 'Not ready for offline'}</h2>
    <ul class="stack">
      {#each checks.current as { name, isMet, text } (name)}
        {const Glyph = $derived(isMet ? CircleCheck : TriangleAlert)}
        <li class="cluster" data-tone={isMet ? 'green' : 'amber'}>
          <span><Glyph size={22} /></span>
          <p>{text}</p>
          {#if name === 'persistent' && !isMet}
            <Button onclick={persist}>Ask the browser</Button>
          {:else if name === 'app' && !isMet && isOnline}
            <Button onclick={download}>Download it</Button>
          {/if}
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  ul {
    gap: var(--space-2);
  }
  span {
    display: grid;
    color: var(--tone);
  }
  p {
    flex: 1 1 12rem;
  }
</style>
