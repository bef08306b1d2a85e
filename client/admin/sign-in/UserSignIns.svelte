<!-- @component How one user gets in, for an admin. -->
<script lang="ts">
  import type { User } from '#shared/model/user';
  import { formatMoment } from '../../language/format';
  import type { Reloadable } from '../../session/Fetched.svelte';
  import { session } from '../../session/session.svelte';
  import { attempt } from '../../ui/attempt';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import { notices } from '../../ui/notices.svelte';
  import ShownOnce from '../ShownOnce.svelte';
  import SignInList from './SignInList.svelte';

  let { user, onclose }: { user: User; onclose: () => void } = $props();
  const owner = $derived(`/users/${encodeURIComponent(user.username)}`);
  let list = $state<Reloadable>();
  let link = $state.raw<{ token: string; expiresAt: string }>();

  async function makeLink(): Promise<void> {
    link = await session.request(`${owner}/reset`, { method: 'POST' });
  }

  async function disconnect(): Promise<void> {
    const question = {
      title: `Disconnect ${user.displayName} from the provider?`,
      message: 'The sign-ins that it gave them end, and they need a password to get back in.',
      yes: 'Disconnect',
      danger: true,
    };
    if (!(await notices.confirm(question))) return;
    await session.request(`${owner}/identity`, { method: 'DELETE' });
    await list?.reload();
  }
</script>

<Dialog title="Sign-ins of {user.username}" {onclose}>
  <SignInList bind:this={list} {owner}>
    {#snippet footer({ isConnected })}
      {#if link}
        {const end = $derived(formatMoment(link.expiresAt))}
        <ShownOnce
          label="Reset link"
          help="Whoever opens it can choose this user’s password, once, until {end}."
          value="{location.origin}/reset#{link.token}"
        />
      {/if}
      <div class="cluster">
        {#if user.active && !link}
          <Button onclick={() => attempt(makeLink)}>Make a reset link</Button>
        {/if}
        {#if isConnected}
          <Button onclick={() => attempt(disconnect)}>Disconnect from provider</Button>
        {/if}
      </div>
    {/snippet}
  </SignInList>
</Dialog>
