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
  import { RULES, useBoard } from './board.svelte';
  import { kindOf, type Shape } from './graph';

  let { action }: { action: Shape } = $props();
  const board = useBoard();
  const node = $derived(action.id);
  const tree = $derived({ place: kindOf(board.studio.node(node)), type: board.compiled });
  const trace = $derived(board.test?.node === node ? board.test.played?.result.trace : undefined);
</script>

<div class="rules">
  <div class="head">
    <Button
      icon={ArrowLeft}
      aria-label="Back to the canvas"
      onclick={() => board.navigation.select(node)}
    />
    <h2 class="truncate">{action.label}</h2>
    <Button icon={FlaskConical} onclick={() => board.openTest(node)}>Test</Button>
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
