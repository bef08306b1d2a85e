<script lang="ts">
  import { untrack } from 'svelte';
  import { openReplica } from './replica/open';
  import { isNewerStorage } from './replica/versioned';
  import { navigation, preloadFirstPage, preloadTheRest } from './routes';
  import { provideNavigation } from './session/navigation';
  import { session } from './session/session.svelte';
  import Welcome from './session/Welcome.svelte';
  import Shell from './shell/Shell.svelte';
  import Superseded from './shell/Superseded.svelte';
  import { updates } from './shell/updates.svelte';
  import Banner from './ui/Banner.svelte';
  import Button from './ui/Button.svelte';
  import Loading from './ui/Loading.svelte';
  import Notices from './ui/Notices.svelte';

  /** Where links from outside lead, whether or not anyone is signed in. */
  const loadEntrance = {
    '/enrol': () => import('./devices/Enrol.svelte'),
    '/reset': () => import('./session/Reset.svelte'),
    '/signed-in': () => import('./session/ProviderReturn.svelte'),
  }[location.pathname];

  provideNavigation(navigation);
  preloadFirstPage();
  updates.watch();

  let isSettingUp = $state(location.pathname === '/setup');
  let isBlocked = $state(false);
  let isSuperseded = $state(false);
  const isSignedIn = $derived(session.current !== undefined);
  // A new token is no reason to open the replica again.
  const opening = $derived.by(() => {
    const user = isSignedIn ? untrack(() => session.current?.user) : undefined;
    const onBlocked = (): boolean => (isBlocked = true);
    const onSuperseded = (): boolean => (isSuperseded = true);
    return user && openReplica({ user, onBlocked, onSuperseded }).finally(preloadTheRest);
  });
</script>

{#if isSettingUp}
  {#await import('./admin/Setup.svelte') then { default: Setup }}
    <Setup ondone={() => (isSettingUp = false)} />
  {/await}
{:else if loadEntrance}
  {#await loadEntrance() then { default: Entrance }}
    <Entrance />
  {/await}
{:else if isSuperseded}
  <Superseded />
{:else if opening}
  {#await opening}
    <Loading
      label={isBlocked ? 'Waiting for Docket’s other tabs to store their work…' : undefined}
    />
  {:then replica}
    <Shell {replica} />
  {:catch error}
    {#if isNewerStorage(error)}
      <Superseded />
    {:else}
      <Welcome title="Docket cannot start">
        <Banner tone="red">This browser would not open its storage. {error.message}</Banner>
        <p>Leave private browsing or free some space, then try again.</p>
        <Button variant="primary" onclick={() => location.reload()}>Try again</Button>
      </Welcome>
    {/if}
  {/await}
{:else}
  {#await import('./session/SignIn.svelte') then { default: SignIn }}
    <SignIn />
  {/await}
{/if}

<Notices />
