<!-- @component The buttons, search and minimap that lie over the canvas. -->
<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import LockOpen from '@lucide/svelte/icons/lock-open';
  import Minus from '@lucide/svelte/icons/minus';
  import Network from '@lucide/svelte/icons/network';
  import Plus from '@lucide/svelte/icons/plus';
  import Scan from '@lucide/svelte/icons/scan';
  import { Panel, useSvelteFlow } from '@xyflow/svelte';
  import { tick } from 'svelte';
  import Button from '../../ui/Button.svelte';
  import Labelled from '../../ui/Labelled.svelte';
  import { matching } from '../../ui/matching';
  import Picker, { type Option } from '../../ui/Picker.svelte';
  import { useDiagram } from './diagram.svelte';
  import { KINDS } from './kinds';
  import Minimap from './Minimap.svelte';
  import { FIT } from './view';

  /** Up to this many, a shape is found faster by looking. */
  const MAX_AT_A_GLANCE = 15;

  const diagram = useDiagram();
  const flow = useSvelteFlow();
  const size = $derived(diagram.graph.shapes.size);

  function search(query: string, limit: number): Option[] {
    return matching([...diagram.graph.shapes.values()], query, (shape) => shape.label)
      .slice(0, limit)
      .map(({ id, label, kind }) => ({ value: id, label, detail: KINDS[kind].label }));
  }

  async function arrange(): Promise<void> {
    diagram.arrange();
    await tick();
    await flow.fitView(FIT);
  }
</script>

{#if size > MAX_AT_A_GLANCE}
  <Panel position="top-left">
    <div class="find card">
      <Labelled label="Find a status or action">
        {#snippet children(control)}
          <Picker
            {control}
            picked=""
            {search}
            onchange={(id) => id && diagram.navigation.select(id)}
          />
        {/snippet}
      </Labelled>
    </div>
  </Panel>
{/if}
<Panel position="bottom-left">
  <div class="tools card" role="group" aria-label="View">
    <Button variant="quiet" icon={Plus} aria-label="Zoom in" onclick={() => flow.zoomIn()} />
    <Button variant="quiet" icon={Minus} aria-label="Zoom out" onclick={() => flow.zoomOut()} />
    <Button
      variant="quiet"
      icon={Scan}
      aria-label="Fit to view"
      onclick={() => flow.fitView(FIT)}
    />
    <Button
      variant="quiet"
      icon={Network}
      aria-label="Tidy up"
      disabled={diagram.isLocked || size === 0}
      onclick={arrange}
    />
    <Button
      variant={diagram.isLocked ? 'primary' : 'quiet'}
      icon={diagram.isLocked ? Lock : LockOpen}
      aria-label="Lock the canvas"
      aria-pressed={diagram.isLocked}
      onclick={() => (diagram.isLocked = !diagram.isLocked)}
    />
  </div>
</Panel>
{#if size > 0}<Panel position="bottom-right"><Minimap /></Panel>{/if}

<style>
  .tools {
    display: flex;
  }
  .find {
    width: 15rem;
    padding: var(--space-2);
  }
</style>
