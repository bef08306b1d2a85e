<!-- @component The user's account, and the places for which a phone's bar has no room. -->
<script lang="ts">
  import LogOut from '@lucide/svelte/icons/log-out';
  import { labelOf } from '#shared/model/names';
  import OwnSignIns from '../admin/sign-in/OwnSignIns.svelte';
  import { leaveFarewell } from '../devices/farewells';
  import Readiness from '../devices/Readiness.svelte';
  import ThisDevice from '../devices/ThisDevice.svelte';
  import { plural } from '../language/language';
  import LanguageChoice from '../language/LanguageChoice.svelte';
  import { useReplica } from '../session/live-replica.svelte';
  import NewPassword from '../session/NewPassword.svelte';
  import { session } from '../session/session.svelte';
  import Badge from '../ui/Badge.svelte';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Form from '../ui/Form.svelte';
  import { notices } from '../ui/notices.svelte';
  import Page from '../ui/Page.svelte';
  import TextField from '../ui/TextField.svelte';
  import PushSwitch from './notifications/PushSwitch.svelte';
  import { placesIn } from './places';

  const live = useReplica();
  const user = $derived(live.current.user);
  const { types, other } = $derived(placesIn(live.current));
  const places = $derived([...types, ...other].filter(({ href }) => href !== '/account'));
  let passwords = $state<{ current: string; password: string }>();
  let isListing = $state(false);

  async function changePassword(): Promise<void> {
    await session.request('/me/password', { method: 'PUT', body: passwords });
    passwords = undefined;
    notices.tell('success', 'Your password is changed.');
  }

  async function signOut(): Promise<void> {
    const { outbox, typed, owed } = live.current;
    const work = [...outbox, ...typed, ...owed.values()];
    const unsent = new Set(work.map(({ document }) => document)).size;
    const warning = {
      title: 'You have unsent work',
      message: plural(
        unsent,
        'Your changes to # document have not reached the server. They stay on this device, and nobody sees them until you sign in here again.',
        'Your changes to # documents have not reached the server. They stay on this device, and nobody sees them until you sign in here again.',
      ),
      yes: 'Sign out anyway',
      danger: true,
    };
    if (unsent > 0 && !(await notices.confirm(warning))) return;
    leaveFarewell(live.current);
    session.signOut();
  }
</script>

<Page title={user.displayName}>
  {#snippet subtitle()}
    Signed in as {user.username}
    {#if user.admin}<Badge tone="purple">Admin</Badge>{/if}
    {#each user.groups as name (name)}<Badge>{labelOf({ name })}</Badge>{/each}
  {/snippet}
  <nav class="card ruled" aria-label="All places">
    {#each places as place (place.href)}
      <a class="cluster" href={place.href}>
        <place.icon size={22} />{place.label}
        {#if place.count}<Badge tone="amber">{place.count} new</Badge>{/if}
      </a>
    {/each}
  </nav>
  <section class="card padded stack">
    <h2>Account</h2>
    <p class="soft">You stay signed in on this device, so that it works with no connection.</p>
    <div class="cluster">
      <Button onclick={() => (passwords = { current: '', password: '' })}>Change password</Button>
      <Button onclick={() => (isListing = true)}>Your sign-ins</Button>
      <Button icon={LogOut} onclick={signOut}>Sign out</Button>
    </div>
  </section>
  <section class="card padded"><LanguageChoice /></section>
  <Readiness />
  <ThisDevice />
  <PushSwitch />
</Page>

{#if isListing}<OwnSignIns onclose={() => (isListing = false)} />{/if}
{#if passwords}
  <Dialog title="Change password" onclose={() => (passwords = undefined)}>
    <Form submit="Save" onsubmit={changePassword}>
      <TextField
        label="Current password"
        type="password"
        autocomplete="current-password"
        required
        bind:value={passwords.current}
      />
      <NewPassword label="New password" bind:value={passwords.password} />
    </Form>
  </Dialog>
{/if}

<style>
  a {
    min-height: 3.25rem;
    padding: 0 var(--space-4);
    font-weight: 650;
    text-decoration: none;
  }
  @media (min-width: 60rem) {
    nav {
      display: none;
    }
  }
</style>
