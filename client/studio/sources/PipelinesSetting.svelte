<!-- @component A source's pipelines, in the order in which they run. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { labelIn, nameIn, objectAt, textsAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import Button from '../../ui/Button.svelte';
  import { addTo, PIPELINES } from '../automation/list-kind';
  import AddSelect from '../controls/AddSelect.svelte';
  import Grip from '../controls/Grip.svelte';
  import Group from '../controls/Group.svelte';
  import { optionsIn } from '../controls/options';
  import { problemAt, settingId } from '../controls/setting';
  import { useStudioNavigation } from '../navigation.svelte';
  import { describePipeline } from '../pipelines/words';
  import { useStudio } from '../studio.svelte';
  import { studioPath } from '../views';

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  // Two admins may have added the same one. The next edit mends that.
  const names = $derived([...new Set(textsAt(studio.node(node), 'pipelines'))]);
  const free = $derived(
    optionsIn(studio.file, 'pipelines').filter((it) => !names.includes(it.value)),
  );

  const write = (list: string[]): void => studio.draft.set(node, 'pipelines', list);
  const without = (name: string): string[] => names.filter((it) => it !== name);

  function create(): void {
    const page = addTo(studio.draft, PIPELINES);
    write([...names, nameIn(studio.draft.node(page))]);
    navigation.open({ page });
  }
</script>

<Group
  label="Pipelines"
  help="At each event they run from top to bottom, and each gets the item as the one above left it."
  problem={problemAt(studio, node, 'pipelines')}
>
  <ol class="ruled" aria-label="Pipelines">
    {#each names as name (name)}
      {const pipeline = $derived(objectAt(studio.file, ['pipelines', name]))}
      {const label = $derived(pipeline ? labelIn(pipeline) : `${name} (missing)`)}
      <li data-sort="pipelines">
        <Grip
          {label}
          among="pipelines"
          onmove={(index) => write(without(name).toSpliced(index, 0, name))}
        />
        <div class="name">
          {#if pipeline}
            <a href={studioPath({ page: idOf(pipeline) })}>{label}</a>
            <p class="small soft">{describePipeline(studio.file, pipeline)}</p>
          {:else}
            {label}
          {/if}
        </div>
        <Button
          variant="quiet"
          icon={X}
          aria-label="Remove {label}"
          onclick={() => write(without(name))}
        />
      </li>
    {:else}
      <li>It has none yet, so a crawl would do nothing with its items.</li>
    {/each}
  </ol>
  <div class="adding" data-setting={settingId(node, 'pipelines')}>
    {#if free.length > 0}
      <AddSelect
        prompt="Add a pipeline…"
        options={free}
        onadd={(name) => write([...names, name])}
      />
    {/if}
    <Button icon={Plus} onclick={create}>Start a new one</Button>
  </div>
</Group>

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding-block: var(--space-2);
  }
  .name {
    flex: 1;
    min-width: 0;
  }
  a {
    font-weight: 650;
  }
  .adding {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr));
    gap: var(--space-2);
  }
</style>
