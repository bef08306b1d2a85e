<script lang="ts">
  import { DOCUMENT_ROOTS } from '#shared/publish/checker';
  import NamesSetting from '../../controls/NamesSetting.svelte';
  import NodePane from '../../controls/NodePane.svelte';
  import { optionsIn } from '../../controls/options';
  import ExpressionSetting from '../../editors/ExpressionSetting.svelte';
  import { useStudio } from '../../studio.svelte';

  let { node, type, isNew }: { node: string; type: string; isNew: boolean } = $props();
  const studio = useStudio();
  const compiled = $derived(studio.compiledType(type));
</script>

<NodePane {node} title="Section" {isNew}>
  <ExpressionSetting
    {node}
    key="shownWhen"
    label="Shown when"
    help="Leave it empty to show the section always."
    around={{ type: compiled, roots: new Set(DOCUMENT_ROOTS) }}
    expected="boolean"
  />
  <!-- Dragging cannot mend a list that names a field which is gone, or is in two sections. -->
  {#if studio.faultsAt(node, 'fields').length > 0}
    <NamesSetting
      {node}
      key="fields"
      label="Fields"
      options={optionsIn(studio.node(type), 'fields')}
    />
  {/if}
</NodePane>
