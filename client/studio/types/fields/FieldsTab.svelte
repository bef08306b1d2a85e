<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import TextCursorInput from '@lucide/svelte/icons/text-cursor-input';
  import { labelIn, nameIn, objectsAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import Button from '../../../ui/Button.svelte';
  import Empty from '../../../ui/Empty.svelte';
  import { addNamed } from '../../controls/add';
  import NodeRow from '../../controls/NodeRow.svelte';
  import { useStudioNavigation } from '../../navigation.svelte';
  import { listOf } from '../../nodes';
  import { useStudio } from '../../studio.svelte';
  import FormPreview from '../preview/FormPreview.svelte';
  import FieldPane from './FieldPane.svelte';
  import FieldRow from './FieldRow.svelte';
  import KindDialog from './KindDialog.svelte';
  import type { Kind } from './kinds';
  import { indexAfter, outlineOf, placeField } from './outline';
  import SectionPane from './SectionPane.svelte';

  let { type }: { type: string } = $props();
  const studio = useStudio();
  const { draft } = studio;
  const navigation = useStudioNavigation();
  const outline = $derived(outlineOf(studio.node(type)));
  /** The type or the lines field that is about to get a field. */
  let receiver = $state<string>();
  let added = $state<string>();

  // A fault in a choice's option selects the option, which its field's pane shows.
  const line = $derived(studio.file && draft.lineOf(navigation.selected ?? ''));
  $effect(() => {
    if (navigation.selected !== added) added = undefined;
  });

  const lastIn = (list: string): string | undefined =>
    line.findLast((id) => listOf(draft, id) === list);
  const field = $derived(lastIn('fields'));
  const section = $derived(lastIn('sections'));

  function addField({ name }: Kind): void {
    const parent = receiver ?? type;
    const index = indexAfter(outline, line[2]);
    receiver = undefined;
    added = draft.transact(() => {
      const label = parent === type ? 'New field' : 'New column';
      const id = addNamed(studio, { parent, list: 'fields' }, label, { type: name });
      if (parent === type) placeField(draft, type, id, index);
      return id;
    });
    navigation.select(added);
  }

  function addSection(): void {
    added = addNamed(studio, { parent: type, list: 'sections' }, 'New section');
    navigation.select(added);
  }
</script>

{#if outline.length === 0}
  <div>
    <Empty
      icon={TextCursorInput}
      title="What do people fill in?"
      text="Add the fields of the form one by one. You can try the form out as it grows."
    >
      <Button variant="primary" icon={Plus} onclick={() => (receiver = type)}>Add field</Button>
    </Empty>
  </div>
{:else}
  <div class="work">
    <section class="outline" aria-label="Fields and sections">
      <div class="cluster">
        <Button variant="primary" icon={Plus} onclick={() => (receiver = type)}>Add field</Button>
        <Button onclick={addSection}>Add section</Button>
      </div>
      <ol>
        {#each outline as { id, node, isSection } (id)}
          <li class={{ isSection }}>
            {#if isSection}
              <NodeRow
                node={id}
                among="sections"
                divides="fields"
                onmove={(index) => draft.move(id, { parent: type, list: 'sections', index })}
              >
                <strong class="truncate">{labelIn(node)}</strong>
              </NodeRow>
            {:else}
              <FieldRow
                field={node}
                among="fields"
                onmove={(to) => placeField(draft, type, id, to)}
              />
            {/if}
            {#if node.type === 'lines'}
              <div class="columns">
                {#each objectsAt(node, 'fields') as column (idOf(column))}
                  <FieldRow
                    field={column}
                    among={id}
                    onmove={(index) =>
                      draft.move(idOf(column), { parent: id, list: 'fields', index })}
                  />
                {/each}
                <Button variant="quiet" icon={Plus} onclick={() => (receiver = id)}>
                  Add column
                </Button>
              </div>
            {/if}
          </li>
        {/each}
      </ol>
    </section>
    <FormPreview
      type={nameIn(studio.node(type))}
      follows={line[2] && labelIn(studio.node(line[2]))}
    />
  </div>
{/if}

{#key field ?? section}
  {#if field}
    <FieldPane node={field} isNew={field === added} />
  {:else if section}
    <SectionPane node={section} {type} isNew={section === added} />
  {/if}
{/key}

{#if receiver}
  <KindDialog
    isColumn={receiver !== type}
    onpick={addField}
    onclose={() => (receiver = undefined)}
  />
{/if}

<style>
  .work {
    display: grid;
    grid-template: minmax(0, 1fr) / 18.5rem minmax(0, 1fr);
  }
  .outline {
    display: flex;
    flex-direction: column;
    border-right: var(--border);
    background: var(--surface);
  }
  .cluster {
    gap: var(--space-2);
    padding: var(--space-3);
  }
  ol {
    position: relative;
    padding: var(--space-1) var(--space-2) var(--space-6);
    overflow-y: auto;
  }
  .isSection:not(:first-child) {
    margin-top: var(--space-2);
    padding-top: var(--space-2);
    border-top: var(--border);
  }
  .columns {
    margin-left: 2.75rem;
    border-left: 2px solid var(--rule);
  }
  @media (max-width: 44rem) {
    .work {
      display: block;
      overflow-y: auto;
    }
  }
</style>
