<!-- @component The canvas with the pane of what is selected, or the rules of one action. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Naming from '../controls/Naming.svelte';
  import StatusSettings from '../types/StatusSettings.svelte';
  import ActionPane from './ActionPane.svelte';
  import ActionRules from './ActionRules.svelte';
  import { Diagram, provideDiagram } from './diagram.svelte';
  import Canvas from './Canvas.svelte';
  import ConnectionPane from './ConnectionPane.svelte';
  import ItemPane from './ItemPane.svelte';
  import LoosePane from './LoosePane.svelte';
  import TestPane from './TestPane.svelte';

  let { type }: { type: string } = $props();
  const diagram = provideDiagram(new Diagram(untrack(() => type)));
  const { navigation } = diagram;
  const selected = $derived(navigation.selected ?? '');
  const shape = $derived(diagram.graph.shapes.get(selected));
  const connection = $derived(diagram.graph.connections.get(selected));
  const rulesOf = $derived(diagram.graph.shapes.get(diagram.opened ?? ''));
</script>

<div class="workflow">
  {#if rulesOf}
    <ActionRules action={rulesOf} />
  {:else}
    <Canvas />
    {#key selected}
      {#if diagram.test && diagram.isTesting}
        <TestPane test={diagram.test} />
      {:else if connection}
        <ConnectionPane {connection} />
      {:else if shape?.kind === 'status'}
        <ItemPane id={selected} title="Status">
          <Naming node={selected} focus={diagram.added === selected} />
          <StatusSettings node={selected} />
        </ItemPane>
      {:else if shape?.kind === 'loose'}
        <LoosePane {shape} />
      {:else if shape}
        <ActionPane {shape} />
      {/if}
    {/key}
  {/if}
</div>

<style>
  .workflow {
    display: flex;
    flex: 1;
    min-width: 0;
    height: 100%;
    min-height: 0;
  }
</style>
