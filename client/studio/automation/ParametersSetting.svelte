<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { textsAt } from '#shared/draft/read';
  import { name } from '#shared/model/name-schemas';
  import Button from '../../ui/Button.svelte';
  import AddText from '../controls/AddText.svelte';
  import { freeName } from '../controls/rename';
  import { problemAt } from '../controls/setting';
  import Group from '../editors/Group.svelte';
  import { useStudio } from '../studio.svelte';

  let { node, help }: { node: string; help: string } = $props();
  const studio = useStudio();
  const names = $derived(textsAt(studio.node(node), 'parameters'));

  const write = (list: string[]): void => studio.draft.set(node, 'parameters', list);

  function add(typed: string): void {
    const added = name.safeParse(typed).data ?? freeName(names, typed);
    if (!names.includes(added)) write([...names, added]);
  }
</script>

<Group label="Parameters" {help} problem={problemAt(studio, node, 'parameters')}>
  <div class="cluster">
    {#each names as each (each)}
      <Button
        icon={X}
        aria-label="Remove {each}"
        onclick={() => write(names.filter((it) => it !== each))}
      >
        {each}
      </Button>
    {/each}
  </div>
  <AddText what="parameter" onadd={add} />
</Group>
