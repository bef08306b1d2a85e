<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { textsAt } from '#shared/draft/read';
  import { name } from '#shared/model/name-schemas';
  import Button from '../../ui/Button.svelte';
  import { freeName } from '../controls/rename';
  import { problemAt } from '../controls/setting';
  import Group from '../editors/Group.svelte';
  import { useStudio } from '../studio.svelte';

  let { node, help }: { node: string; help: string } = $props();
  const studio = useStudio();
  const names = $derived(textsAt(studio.node(node), 'parameters'));
  let typed = $state('');

  const write = (list: string[]): void => studio.draft.set(node, 'parameters', list);

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    const added = name.safeParse(typed.trim()).data ?? freeName(names, typed);
    if (typed.trim() && !names.includes(added)) write([...names, added]);
    typed = '';
  }
</script>

<Group label="Parameters" {help} problem={problemAt(studio, node, 'parameters')}>
  <form class="cluster" {onsubmit}>
    {#each names as each (each)}
      <Button
        icon={X}
        aria-label="Remove {each}"
        onclick={() => write(names.filter((it) => it !== each))}
      >
        {each}
      </Button>
    {/each}
    <input aria-label="New parameter" placeholder="New parameter" bind:value={typed} />
    <Button type="submit" icon={Plus} aria-label="Add parameter" />
  </form>
</Group>

<style>
  input {
    flex: 0 1 12rem;
    width: 0;
    min-width: 9rem;
  }
</style>
