<script lang="ts">
  import { untrack } from 'svelte';
  import { labelOf } from '#shared/model/names';
  import type { User } from '#shared/model/user';
  import { useReplica } from '../session/live-replica.svelte';
  import NewPassword from '../session/NewPassword.svelte';
  import { session } from '../session/session.svelte';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Form from '../ui/Form.svelte';
  import TextField from '../ui/TextField.svelte';
  import { changeUser } from './change-user';
  import UserSignIns from './sign-in/UserSignIns.svelte';

  let { user, onclose }: { user?: User; onclose: () => void } = $props();
  const live = useReplica();
  const before = untrack(() => user);
  const form = $state({
    username: before?.username ?? '',
    displayName: before?.displayName ?? '',
    email: before?.email ?? '',
    password: '',
    groups: [...(before?.groups ?? [])],
    admin: before?.admin ?? false,
    active: before?.active ?? true,
  });
  const groups = $derived(
    new Set([...live.current.app.definition.userGroups, ...(before?.groups ?? [])]),
  );
  let isListing = $state(false);

  async function save(): Promise<void> {
    const username = form.username.trim();
    const settings = {
      displayName: form.displayName.trim() || username,
      email: form.email.trim() || null,
      password: form.password || undefined,
      admin: form.admin,
      active: form.active,
    };
    if (before) {
      const changed = Object.entries(settings).filter(
        ([key, it]) => it !== before[key as keyof User],
      );
      const joined = form.groups.filter((name) => !before.groups.includes(name));
      const left = before.groups.filter((name) => !form.groups.includes(name));
      await changeUser(username, Object.fromEntries(changed), { joined, left });
    } else {
      const body = { ...settings, username, groups: form.groups };
      await session.request('/users', { method: 'POST', body });
    }
    onclose();
  }
</script>

<Dialog title={before ? `Edit ${before.username}` : 'Add a user'} {onclose}>
  <Form submit="Save" onsubmit={save}>
    <div class="across">
      {#if !before}
        <TextField
          label="Username"
          autocomplete="off"
          autocapitalize="none"
          required
          bind:value={form.username}
        />
      {/if}
      <TextField label="Full name" autocomplete="off" bind:value={form.displayName} />
      <TextField label="Email" type="email" autocomplete="off" bind:value={form.email} />
      <NewPassword
        label={before ? 'New password' : 'Password'}
        help={before && 'Setting one signs them out.'}
        required={!before}
        bind:value={form.password}
      />
    </div>
    {#if groups.size > 0}
      <fieldset>
        <legend>Groups</legend>
        <div class="cluster">
          {#each groups as name (name)}
            <label class="option">
              <input type="checkbox" value={name} bind:group={form.groups} />{labelOf({ name })}
            </label>
          {/each}
        </div>
      </fieldset>
    {/if}
    <fieldset>
      <legend>Access</legend>
      <label class="option">
        <input type="checkbox" bind:checked={form.admin} />Admin: sees and changes everything
      </label>
      {#if before}
        <label class="option">
          <input type="checkbox" bind:checked={form.active} />Active: may sign in
        </label>
      {/if}
    </fieldset>
  </Form>
  {#if before}<Button onclick={() => (isListing = true)}>Sign-ins and reset link</Button>{/if}
</Dialog>

{#if before && isListing}<UserSignIns user={before} onclose={() => (isListing = false)} />{/if}

<style>
  .across {
    --column: 12rem;
    gap: var(--space-3);
  }
  .cluster {
    gap: 0 var(--space-5);
  }
</style>
