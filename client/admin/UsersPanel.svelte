<script lang="ts">
  import Upload from '@lucide/svelte/icons/upload';
  import UserPlus from '@lucide/svelte/icons/user-plus';
  import { Virtualizer } from 'virtua/svelte';
  import { labelOf } from '#shared/model/names';
  import type { User } from '#shared/model/user';
  import Fetched, { type Reloadable } from '../session/Fetched.svelte';
  import { useReplica } from '../session/live-replica.svelte';
  import ImportDialog from '../spreadsheets/ImportDialog.svelte';
  import Badge from '../ui/Badge.svelte';
  import Button from '../ui/Button.svelte';
  import { matching } from '../ui/matching';
  import SearchField from '../ui/SearchField.svelte';
  import UserDialog from './UserDialog.svelte';

  const live = useReplica();
  const known = $derived(live.paced.app.definition.userGroups);
  let list = $state<Reloadable>();
  let query = $state('');
  let editing = $state.raw<{ user?: User }>();
  let isImporting = $state(false);

  const textOf = (user: User): string => [user.displayName, user.username, ...user.groups].join();

  function close(): void {
    editing = undefined;
    isImporting = false;
    void list?.reload();
  }
</script>

<div class="cluster">
  <SearchField label="Search users" bind:value={query} />
  <Button icon={Upload} onclick={() => (isImporting = true)}>Import users</Button>
  <Button variant="primary" icon={UserPlus} onclick={() => (editing = {})}>Add user</Button>
</div>

<Fetched bind:this={list} path="/users">
  {#snippet children({ users }: { users: User[] })}
    {const found = $derived(matching(users, query, textOf))}
    <div class="card users">
      {#if found.length === 0}<p class="padded soft">Nobody matches.</p>{/if}
      <Virtualizer as="ul" item="li" data={found} getKey={({ username }) => username}>
        {#snippet children(user)}
          <button type="button" class="cluster" onclick={() => (editing = { user })}>
            <span class="name">
              <strong>{user.displayName}</strong>
              <span class="small soft">{user.username}</span>
            </span>
            {#each user.groups as name (name)}
              {#if known.includes(name)}
                <Badge>{labelOf({ name })}</Badge>
              {:else}
                <Badge tone="amber">{name} is not in the app</Badge>
              {/if}
            {/each}
            {#if user.admin}<Badge tone="purple">Admin</Badge>{/if}
            {#if !user.active}<Badge tone="red">Deactivated</Badge>{/if}
          </button>
        {/snippet}
      </Virtualizer>
    </div>
  {/snippet}
</Fetched>

{#if editing}<UserDialog user={editing.user} onclose={close} />{/if}
{#if isImporting}<ImportDialog title="Import users" onclose={close} />{/if}

<style>
  .users {
    flex: 1;
    overflow-y: auto;
  }
  button {
    width: 100%;
    padding: var(--space-2) var(--space-4);
    border-bottom: var(--border);
    outline-offset: -3px;
    text-align: left;
  }
  button:hover {
    background: var(--paper);
  }
  .name {
    display: grid;
    margin-right: auto;
  }
</style>
