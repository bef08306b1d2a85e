<script lang="ts">
  import { nameIn, objectAt, objectsAt, textAt, textsAt } from '#shared/draft/read';
  import { memberLabel } from '#shared/publish/labels';
  import { findPeople } from '../../../admin/people';
  import { nameOf } from '../../../field/format';
  import { useReplica } from '../../../session/live-replica.svelte';
  import Labelled from '../../../ui/Labelled.svelte';
  import Picker, { type Option } from '../../../ui/Picker.svelte';
  import { addUserGroup } from '../../controls/add';
  import AddText from '../../controls/AddText.svelte';
  import Group from '../../controls/Group.svelte';
  import NamesSetting from '../../controls/NamesSetting.svelte';
  import { useStudio } from '../../studio.svelte';

  let { type, group }: { type: string; group: string } = $props();
  const studio = useStudio();
  const live = useReplica();
  const members = $derived(textsAt(studio.node(group), 'members'));

  const byFields = $derived(
    objectsAt(studio.node(type), 'fields').flatMap((field) => {
      if (field.type === 'user') return `field:${nameIn(field)}`;
      const target = objectAt(studio.file, ['types', textAt(field, 'to')]);
      return objectsAt(target, 'accessGroups').map(
        (it) => `related:${nameIn(field)}.${nameIn(it)}`,
      );
    }),
  );
  const byGroups = $derived(textsAt(studio.file, 'userGroups').map((name) => `group:${name}`));

  /** One who is unticked keeps their box, so that the next does not slide under the pointer. */
  let shown: readonly string[] = [];
  const users = $derived([
    ...new Set([...shown, ...members.filter((it) => it.startsWith('user:'))]),
  ]);
  $effect(() => {
    shown = users;
  });

  const options = $derived([
    ...['creator', ...byGroups, ...byFields].map((value) => ({
      value,
      label: memberLabel(studio.node(type) ?? {}, value),
    })),
    ...users.map((value) => ({ value, label: nameOf(live.paced, value.slice('user:'.length)) })),
  ]);

  function add(member: string): void {
    if (!members.includes(member)) {
      studio.draft.set(group, 'members', [...members, member]);
    }
  }

  function search(query: string, limit: number): Option[] {
    return findPeople([...live.current.people.values()], query, limit);
  }
</script>

<NamesSetting
  node={group}
  key="members"
  label="Members, for each document"
  help="A user group is a member on every document. To keep people to their own, tick only the creator or a user field."
  {options}
/>
<div>
  <Labelled label="Add one user">
    {#snippet children(control)}
      <Picker {control} picked="" {search} onchange={(name) => name && add(`user:${name}`)} />
    {/snippet}
  </Labelled>
  <Group label="Add a new group of users">
    <AddText what="user group" onadd={(label) => add(`group:${addUserGroup(studio, label)}`)} />
  </Group>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(12rem, 18rem));
    align-items: start;
    gap: var(--space-3);
  }
</style>
