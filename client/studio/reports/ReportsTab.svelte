<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import Palette from '@lucide/svelte/icons/palette';
  import Plus from '@lucide/svelte/icons/plus';
  import type { JsonObject } from '#shared/draft/cells';
  import { labelIn, objectsAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import { defaultBlocks, reportsOf } from '#shared/reports/catalogue';
  import Button from '../../ui/Button.svelte';
  import Empty from '../../ui/Empty.svelte';
  import { addNamed } from '../controls/add';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';
  import BlockList from './BlockList.svelte';
  import BlockPane from './BlockPane.svelte';
  import ReportPane from './ReportPane.svelte';
  import ReportPreview from './ReportPreview.svelte';
  import StylePane from './StylePane.svelte';

  let { type: node }: { type: string } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const type = $derived(studio.compiledType(node));
  const reports = $derived(objectsAt(studio.node(node), 'reports'));
  const line = $derived(studio.file && studio.draft.lineOf(navigation.selected ?? ''));
  const selected = $derived(reports.map(idOf).find((id) => line.includes(id)));
  const block = $derived(selected && line[line.indexOf(selected) + 1]);
  /** Stays open when its pane is closed. */
  let last = $state<string>();
  let added = $state<string>();
  let isStyling = $state(false);
  const open = $derived(reports.find((it) => idOf(it) === (selected ?? last)) ?? reports[0]);
  const previewed = $derived(type && reportsOf(type).find((it) => !open || it.name === open.name));

  $effect(() => {
    if (!selected) return;
    last = selected;
    isStyling = false;
  });

  function add(): void {
    const blocks = (type ? defaultBlocks(type) : []) as JsonObject[];
    const label = reports.length > 0 ? 'New report' : `${labelIn(studio.node(node))} report`;
    added = addNamed(studio, { parent: node, list: 'reports' }, label, { blocks });
    navigation.select(added);
  }

  function style(): void {
    navigation.select(undefined);
    isStyling = true;
  }
</script>

<div class="work">
  <section class="outline" aria-label="Reports and blocks">
    <div class="cluster">
      <Button variant={open ? 'plain' : 'primary'} icon={Plus} onclick={add}>Add report</Button>
      <Button icon={Palette} onclick={style}>Style</Button>
    </div>
    {#each reports as report (idOf(report))}
      {const id = $derived(idOf(report))}
      <button
        type="button"
        class="report"
        aria-current={id === navigation.selected}
        onclick={() => navigation.select(id)}
      >
        <FileText size={18} /><strong class="truncate">{labelIn(report)}</strong>
      </button>
      {#if report === open && type}<BlockList report={id} {type} />{/if}
    {:else}
      <Empty
        icon={FileText}
        title="The default report"
        text="It follows the form as that changes. Add a report to start from it and make it your own."
      />
    {/each}
  </section>
  {#if type && previewed}<ReportPreview {type} report={previewed} />{/if}
</div>

{#key block ?? selected}
  {#if block && type}
    <BlockPane node={block} {type} />
  {:else if selected}
    <ReportPane node={selected} {type} isNew={selected === added} />
  {:else if isStyling}
    <StylePane onclose={() => (isStyling = false)} />
  {/if}
{/key}

<style>
  .work {
    display: grid;
    grid-template: minmax(0, 1fr) / 18.5rem minmax(0, 1fr);
  }
  .outline {
    position: relative;
    padding: 0 var(--space-2) var(--space-6);
    overflow-y: auto;
    border-right: var(--border);
    background: var(--surface);
  }
  .cluster {
    gap: var(--space-2);
    padding: var(--space-3) var(--space-1);
  }
  .report {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    min-height: var(--touch);
    padding: 0 var(--space-3);
    border-radius: var(--radius);
  }
  .report[aria-current='true'] {
    background: var(--accent-wash);
  }
  @media (max-width: 44rem) {
    .work {
      display: block;
      overflow-y: auto;
    }
  }
</style>
