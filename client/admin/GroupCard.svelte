<script lang="ts">
  import { labelOf } from '#shared/model/names';
  import type { User } from '#shared/model/user';
  import { plural } from '../language/language';
  import Button from '../ui/Button.svelte';
  import Labelled from '../ui/Labelled.svelte';
  import Picker, { type Option } from '../ui/Picker.svelte';
  import Removable from '../ui/Removable.svelte';
  import { findPeople } from './people';

  interface Props {
    name: string;
    users: readonly User[];
    onchange: (username: string, isIn: boolean) => void;
  }

  const PAGE = 50;

  let { name, users, onchange }: Props = $props();
  let limit = $state(PAGE);
  const label = $derived(labelOf({ name }));
  const members = $derived(users.filter(({ groups }) => groups.includes(name)));

  function search(query: string, most: number): Option[] {
    const others = users.filter(({ groups, active }) => active && !groups.includes(name));
    return findPeople(others, query, most);
  }
</script>

<section class="card padded stack" aria-label={label}>
  <h2>{label} <span class="soft">{plural(members.length, '# member', '# members')}</span></h2>
  {#if members.length > 0}
    <ul class="cluster">
      {#each members.slice(0, limit) as { username, displayName } (username)}
        <Removable label={displayName} onremove={() => onchange(username, false)} />
      {/each}
    </ul>
  {/if}
  <div class="add">
    {#if members.length > limit}<Button onclick={() => (limit += PAGE)}>Show more</Button>{/if}
    <Labelled label="Add to {label}">
      {#snippet children(control)}
        <Picker
          {control}
          picked=""
          {search}
          onchange={(username) => username && onchange(username, true)}
        />
      {/snippet}
    </Labelled>
  </div>
</section>

<style>
  h2 span {
    margin-left: var(--space-1);
    font-weight: 400;
  }
  .add {
    display: grid;
    gap: var(--space-3);
    max-width: 24rem;
  }
</style>
