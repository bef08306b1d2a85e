<script lang="ts">
  import UsersRound from '@lucide/svelte/icons/users-round';
  import type { User } from '#shared/model/user';
  import Fetched, { type Reloadable } from '../session/Fetched.svelte';
  import { useReplica } from '../session/live-replica.svelte';
  import { attempt } from '../ui/attempt';
  import Empty from '../ui/Empty.svelte';
  import { changeUser } from './change-user';
  import GroupCard from './GroupCard.svelte';

  const live = useReplica();
  let list = $state<Reloadable>();

  async function setMember(group: string, username: string, isIn: boolean): Promise<void> {
    await changeUser(username, {}, { joined: isIn ? [group] : [], left: isIn ? [] : [group] });
    await list?.reload();
  }
</script>

<Fetched bind:this={list} path="/users">
  {#snippet children({ users }: { users: User[] })}
    {const named = $derived(live.current.app.definition.userGroups)}
    {#each new Set([...named, ...users.flatMap(({ groups }) => groups)]) as name (name)}
      <GroupCard
        {name}
        {users}
        onchange={(username, isIn) => attempt(() => setMember(name, username, isIn))}
      />
    {:else}
      <div class="card">
        <Empty
          icon={UsersRound}
          title="No groups"
          text="Those that the published app names show up here."
        />
      </div>
    {/each}
  {/snippet}
</Fetched>
