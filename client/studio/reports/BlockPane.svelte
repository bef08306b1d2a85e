<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { textAt, textsAt } from '#shared/draft/read';
  import type { DocumentType } from '#shared/model/app';
  import { printableBy, reportSurroundings, summable } from '#shared/publish/check-reports';
  import { BLOCKS } from '#shared/reports/template';
  import Button from '../../ui/Button.svelte';
  import NamesSetting from '../controls/NamesSetting.svelte';
  import Pane from '../controls/Pane.svelte';
  import SelectSetting from '../controls/SelectSetting.svelte';
  import ExpressionSetting from '../editors/ExpressionSetting.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { controlsOf } from '../rules/controls';
  import SchemaForm from '../rules/SchemaForm.svelte';
  import { useStudio } from '../studio.svelte';
  import { kindOf, KINDS, pathOptions, takesField } from './blocks';

  /** These have controls of their own here. The schema gives the rest. */
  const OWN = ['block', 'text', 'field', 'fields', 'columns', 'totals', 'when'];

  let { node, type }: { node: string; type: DocumentType } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const block = $derived(studio.node(node));
  const kind = $derived(kindOf(block));
  const around = $derived(reportSurroundings(type));
  const controls = $derived(controlsOf(BLOCKS[kind]).filter(({ key }) => !OWN.includes(key)));
  const options = $derived(pathOptions(type, printableBy(type, kind), true));

  function remove(): void {
    studio.draft.remove(node);
    navigation.select(undefined);
  }
</script>

<Pane title={KINDS[kind].label} onclose={() => navigation.select(undefined)}>
  {#snippet actions()}
    <Button variant="quiet" icon={Trash} aria-label="Delete block" onclick={remove} />
  {/snippet}
  {#if kind === 'heading' || kind === 'text'}
    <ExpressionSetting
      {node}
      key="text"
      label="Text"
      mode="template"
      lines={kind === 'text' ? 4 : 1}
      {around}
    />
  {:else if kind === 'fields'}
    <NamesSetting
      {node}
      key="fields"
      label="Fields"
      help="They are printed in the order ticked."
      ordered
      {options}
    />
  {:else if takesField(kind)}
    <SelectSetting {node} key="field" label="Field" {options} />
  {:else if kind === 'logo'}
    <p class="soft">The logo is set under Style. As the first block, it stands beside the title.</p>
  {/if}
  {#if kind === 'table'}
    {const all = $derived(printableBy(type, 'fields', textAt(block, 'field')))}
    {const chosen = $derived(textsAt(block, 'columns'))}
    <NamesSetting
      {node}
      key="columns"
      label="Columns"
      help="With none ticked, all are printed."
      ordered
      options={pathOptions(type, all)}
    />
    <NamesSetting
      {node}
      key="totals"
      label="Totals"
      empty="No printed column holds numbers."
      options={pathOptions(type, summable(type, chosen.length > 0 ? chosen : all))}
    />
  {/if}
  <SchemaForm {node} {controls} {around} />
  <ExpressionSetting
    {node}
    key="when"
    label="Printed when"
    help="Always, if this is empty."
    expected="boolean"
    {around}
  />
</Pane>
