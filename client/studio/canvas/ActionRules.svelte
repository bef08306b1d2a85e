<!-- @component An action's rules, in place of the canvas. -->
<script lang="ts" module>
  const part = new OnDemand(() => import('../rules/RuleTree.svelte'));
</script>

<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import Button from '../../ui/Button.svelte';
  import Deferred from '../controls/Deferred.svelte';
  import { OnDemand } from '../controls/on-demand.svelte';
  import { RULES, useDiagram } from './diagram.svelte';
  import { kindOf, type Shape } from './graph';

  let { action }: { action: Shape } = $props();
  const diagram = useDiagram();
  const node = $derived(action.id);
  const tree = $derived({ place: kindOf(diagram.studio.node(node)), type: diagram.compiled });
  const trace = $derived(
    diagram.test?.node === node ? diagram.test.played?.result.trace : undefined,
  );
</script>

<div class="rules">
  <div class="head">
    <Button
      icon={ArrowLeft}
      aria-label="Back to the canvas"
      onclick={() => diagram.navigation.select(node)}
    />
    <h2 class="truncate">{action.label}</h2>
    <Button icon={FlaskConical} onclick={() => diagram.openTest(node)}>Test</Button>
  </div>
  <div class="tree"><Deferred {part} {node} {tree} {trace} unselected={node + RULES} /></div>
</div>

<style>
  .rules {
    display: grid;
    flex: 1;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  }
  .head {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-2) var(--space-4);
    border-bottom: var(--border);
  }
  h2 {
    flex: 1;
  }
  .tree {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  }
</style>
