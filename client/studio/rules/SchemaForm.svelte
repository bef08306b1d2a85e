<!-- @component A control for each setting that a schema states, so a new rule needs no form. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { textAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import type { Surroundings } from '#shared/publish/checker';
  import { labelOf } from '#shared/model/names';
  import { translate } from '../../language/translate.svelte';
  import Button from '../../ui/Button.svelte';
  import Deferred from '../controls/Deferred.svelte';
  import Group from '../controls/Group.svelte';
  import NamesSetting from '../controls/NamesSetting.svelte';
  import NumberSetting from '../controls/NumberSetting.svelte';
  import SelectSetting from '../controls/SelectSetting.svelte';
  import SwitchSetting from '../controls/SwitchSetting.svelte';
  import TextSetting from '../controls/TextSetting.svelte';
  import ExpressionSetting from '../editors/ExpressionSetting.svelte';
  import FilterSetting from '../editors/FilterSetting.svelte';
  import { scriptSetting } from '../editors/on-demand';
  import { nodesAt } from '../nodes';
  import { useStudio } from '../studio.svelte';
  import { WIDGETS, type Control } from './controls';
  import { optionsFor } from './options';
  import RecordSetting from './RecordSetting.svelte';
  import SortSetting from './SortSetting.svelte';

  interface Props {
    node: string;
    /** The key of the object that has the settings, if that is not the node itself. */
    under?: string;
    controls: readonly Control[];
    around: Surroundings;
    variables?: readonly string[];
  }

  const LONG_TEXTS = ['body', 'html', 'content', 'message', 'statement'];

  let { node: outer, under, controls, around, variables }: Props = $props();
  const studio = useStudio();
  const app = $derived(studio.review.app);
  const holder = $derived(studio.node(outer) ?? {});
  const own = $derived(app.types.get(around.type?.name ?? ''));
  const target = $derived(app.types.get(textAt(holder, 'type')));
  const field = $derived(own?.fields.get(textAt(holder, 'field')));
</script>

{#snippet setting(node: string, control: Control)}
  {const { kind, label, help, fallback, inner } = $derived(control)}
  {const key = $derived(under ? [under, control.key] : [control.key])}
  {const common = $derived({ node, key, label, help })}
  {const widget = $derived(kind && WIDGETS[kind])}
  {const options = $derived(optionsFor(control, holder, app, own))}
  {#if widget === 'expression'}
    <ExpressionSetting
      {...common}
      {around}
      {variables}
      expected={kind === 'condition' ? 'boolean' : field?.kind}
    />
  {:else if widget === 'template'}
    <ExpressionSetting
      {...common}
      {around}
      {variables}
      mode="template"
      lines={LONG_TEXTS.includes(control.key) ? 3 : 1}
    />
  {:else if widget === 'record'}
    <RecordSetting
      {...common}
      {variables}
      {options}
      around={holder.rule === 'updateDocuments' ? { ...around, itemType: target } : around}
      mode={kind === 'templates' ? 'template' : 'expression'}
      target={kind === 'assignments' ? target : undefined}
    />
  {:else if widget === 'filter'}
    <FilterSetting {...common} {around} type={textAt(holder, 'type')} />
  {:else if widget === 'sort'}
    {#if target}<SortSetting {node} {key} {label} type={target} />{/if}
  {:else if widget === 'script'}
    <Deferred part={scriptSetting} {...common} key={control.key} type={own} />
  {:else if widget === 'switch'}
    <SwitchSetting {...common} fallback={fallback === true} />
  {:else if widget === 'number'}
    <NumberSetting {...common} fallback={fallback as number | undefined} />
  {:else if widget === 'names'}
    <NamesSetting {...common} options={options ?? []} />
  {:else if widget === 'name' && options}
    <SelectSetting
      {...common}
      {options}
      fallback={fallback as string | undefined}
      none={control.isRequired ? 'Choose…' : 'Not set'}
    />
  {:else if widget === 'name'}
    <TextSetting {...common} placeholder={fallback as string | undefined} />
  {:else if widget === 'list'}
    {const noun = $derived(
      translate(labelOf({ name: control.key.replace(/s$/, '') })).toLowerCase(),
    )}
    <Group {label} {help}>
      {#each nodesAt(studio.node(node), key).map(idOf) as item, index (item)}
        <div class="item" role="group" aria-label="{noun} {index + 1}">
          <div class="stack">
            {#each inner as it (it.key)}{@render setting(item, it)}{/each}
          </div>
          <Button
            variant="quiet"
            icon={Trash}
            aria-label="Remove {noun}"
            onclick={() => studio.draft.remove(item)}
          />
        </div>
      {/each}
      <div>
        <Button icon={Plus} onclick={() => studio.draft.insert({ parent: node, list: key }, {})}>
          Add {noun}
        </Button>
      </div>
    </Group>
  {/if}
{/snippet}

{#each controls as control (control.key)}{@render setting(outer, control)}{/each}

<style>
  .item {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    padding: var(--space-2) 0 var(--space-2) var(--space-2);
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
