<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import Grid from '@lucide/svelte/icons/grid-3x3';
  import Pencil from '@lucide/svelte/icons/pencil';
  import UsersRound from '@lucide/svelte/icons/users-round';
  import { labelIn, objectsAt, textsAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import Button from '../../../ui/Button.svelte';
  import Empty from '../../../ui/Empty.svelte';
  import { removeStatus } from '../../canvas/edits';
  import { addNamed } from '../../controls/add';
  import AddText from '../../controls/AddText.svelte';
  import NodePane from '../../controls/NodePane.svelte';
  import Peers from '../../controls/Peers.svelte';
  import { useStudioNavigation } from '../../navigation.svelte';
  import { listOf } from '../../nodes';
  import { useStudio } from '../../studio.svelte';
  import ViewAs from '../preview/ViewAs.svelte';
  import StatusSettings from '../StatusSettings.svelte';
  import GrantFaults from './GrantFaults.svelte';
  import Matrix from './Matrix.svelte';
  import Members from './Members.svelte';
  import StatusList from './StatusList.svelte';

  let { type }: { type: string } = $props();
  const studio = useStudio();
  const { draft } = studio;
  const navigation = useStudioNavigation();
  const groups = $derived(objectsAt(studio.node(type), 'accessGroups'));
  const compiled = $derived(studio.compiledType(type));
  const part = $derived(studio.file && draft.lineOf(navigation.selected ?? '')[2]);
  const status = $derived(part && listOf(draft, part) === 'statuses' ? part : undefined);

  /** A group stays in sight while a status is selected. */
  let last: string | undefined;
  const group = $derived.by(() => {
    const ids = groups.map(idOf);
    // If a colleague deletes it, the next tick must not land in another.
    return [part, last ?? ids[0]].find((id) => ids.includes(id ?? ''));
  });
  $effect(() => {
    last = group ?? last;
  });

  let isNaming = $state(false);
  let isViewing = $state(false);

  function show(id: string, naming = false): void {
    isViewing = false;
    isNaming = naming;
    navigation.select(id);
  }

  const addGroup = (label: string): void =>
    show(addNamed(studio, { parent: type, list: 'accessGroups' }, label));

  function deleteStatus(id: string): void {
    studio.edit(() => removeStatus(draft, type, id));
  }
</script>

<div class="work">
  <div class="side stack">
    <section class="stack">
      <h2>Access groups</h2>
      <div>
        {#each groups as each (idOf(each))}
          <button
            type="button"
            aria-current={idOf(each) === group}
            onclick={() => show(idOf(each))}
          >
            <UsersRound size={18} color="var(--accent)" />
            <span class="truncate">{labelIn(each)}</span>
            <Peers node={idOf(each)} />
          </button>
        {/each}
      </div>
      <AddText what="access group" onadd={addGroup} />
    </section>
    <section class="stack">
      <h2>Statuses</h2>
      <StatusList {type} />
    </section>
  </div>

  <div class="main stack">
    {#if isViewing && compiled}
      <div class="cluster">
        <h2>View as a user</h2>
        <Button icon={Grid} onclick={() => (isViewing = false)}>Back to permissions</Button>
      </div>
      <ViewAs type={compiled} members={textsAt(studio.node(group ?? ''), 'members')} />
    {:else if group}
      <div class="cluster">
        <h2>{labelIn(studio.node(group))}</h2>
        <Button
          icon={Pencil}
          aria-label="Rename or delete the group"
          onclick={() => show(group, true)}
        />
        <Button icon={Eye} onclick={() => (isViewing = true)}>View as a user</Button>
      </div>
      <section class="card padded stack">
        {#key group}<Members {type} {group} />{/key}
      </section>
      <GrantFaults {group} />
      <Matrix {type} {group} />
    {:else if groups.length > 0}
      <Empty icon={UsersRound} title="This access group has been deleted" text="Choose another." />
    {:else}
      <Empty
        icon={UsersRound}
        title="Who works with these documents?"
        text="So far only admins do. Add an access group for each role, such as Inspector or Reviewer, then say who is in it and what it sees in each status."
      />
    {/if}
  </div>
</div>

{#if status}
  {#key status}
    <NodePane node={status} title="Status" ondelete={() => deleteStatus(status)}>
      <StatusSettings node={status} />
    </NodePane>
  {/key}
{:else if isNaming && group && part === group}
  <NodePane node={group} title="Access group" />
{/if}

<style>
  .work {
    display: grid;
    grid-template: minmax(0, 1fr) / 16.5rem minmax(0, 1fr);
  }
  .side,
  .main {
    position: relative;
    grid-auto-rows: max-content;
    padding: var(--space-4);
    overflow-y: auto;
  }
  .side {
    gap: var(--space-5);
    border-right: var(--border);
    background: var(--surface);
  }
  .side section {
    gap: var(--space-2);
  }
  .main h2 {
    flex: 1;
  }
  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    min-height: var(--touch);
    padding-inline: var(--space-2);
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--sunken);
  }
  button[aria-current='true'] {
    background: var(--accent-wash);
    font-weight: 650;
  }
  @media (max-width: 44rem) {
    .work {
      display: block;
      overflow-y: auto;
    }
  }
</style>
