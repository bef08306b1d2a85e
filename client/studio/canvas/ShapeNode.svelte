<!-- @component A status or an action on the canvas. -->
<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { Handle, Position, type NodeProps } from '@xyflow/svelte';
  import { plural } from '../../language/language';
  import Peers from '../controls/Peers.svelte';
  import { useDiagram } from './diagram.svelte';
  import { ERROR_HANDLE, type FlowNode } from './flow';
  import { isAction } from './graph';
  import { KINDS } from './kinds';
  import { ERROR_EXIT } from './route';

  /** Without a pointer, connections are made in the action's pane. */
  const POINTER_ONLY = { role: undefined, tabindex: undefined, 'aria-label': undefined };

  let { id, data, selected }: NodeProps<FlowNode> = $props();
  const diagram = useDiagram();
  const { shape } = $derived(data);
  const look = $derived(KINDS[shape.kind]);
  const fault = $derived(diagram.faults[id]);
  const peerColor = $derived(diagram.studio.presence.at(id)[0]?.user.color);
  const detail = $derived.by(() => {
    if (shape.kind !== 'status') return look.label;
    const counts = diagram.counts();
    return counts && plural(counts[shape.name] ?? 0, '# document', '# documents');
  });
  const flag = $derived.by(() => {
    if (shape.isFirst) return 'First';
    if (shape.isInactive) return 'Inactive';
    return shape.isFromAnywhere ? 'Any status' : undefined;
  });
</script>

<div
  class={['shape', isAction(shape) ? 'action' : shape.kind, { selected, off: shape.isInactive }]}
  data-tone={shape.color ?? look.tone}
  data-light={diagram.path.get(id)}
  style:--peer={peerColor}
>
  {#if shape.kind !== 'status'}<span class="glyph"><look.icon size={20} /></span>{/if}
  <div class="text">
    <strong class="truncate" title={shape.label}>{shape.label}</strong>
    {#if detail}<span class="truncate">{detail}</span>{/if}
  </div>
  {#if flag}<span class="flag">{flag}</span>{/if}
  <span class="marks">
    {#if peerColor}<Peers node={id} />{/if}
    {#if fault}
      <span class="fault" role="img" aria-label="Problem: {fault}" title={fault}>
        <TriangleAlert size={14} />
      </span>
    {/if}
  </span>
</div>
{#each Object.values(Position) as side (side)}
  <Handle
    id={side}
    type="source"
    position={side}
    isConnectable={shape.kind !== 'loose' && !diagram.isLocked}
    {...POINTER_ONLY}
  />
{/each}
{#if isAction(shape)}
  <Handle
    id={ERROR_HANDLE}
    type="source"
    position={Position.Bottom}
    class="error"
    style="left: {ERROR_EXIT.x}px"
    title="Drag to the status for when this fails"
    {...POINTER_ONLY}
  />
{/if}

<style>
  .shape {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    height: 100%;
    padding: 0 var(--space-2);
    border: 2px solid var(--tone);
    border-radius: var(--radius);
    outline: 3px solid var(--ring, var(--peer, transparent));
    outline-offset: 2px;
    background: var(--wash);
    color: var(--tone);
    line-height: 1.2;
  }
  .status {
    padding: 0 var(--space-3);
    text-align: center;
  }
  .action {
    border: 1px solid var(--edge);
    border-radius: 2rem;
    background: var(--surface);
    color: var(--ink);
  }
  .loose,
  .off {
    border-style: dashed;
  }
  .off {
    background: var(--sunken);
  }
  .selected {
    --ring: var(--focus);
  }
  [data-light] {
    --ring: var(--light);
    box-shadow: 0 0 1.5rem var(--light);
  }
  .glyph {
    display: grid;
    padding: var(--space-2);
    border-radius: 50%;
    background: var(--wash);
    color: var(--tone);
  }
  .text {
    display: grid;
    flex: 1;
  }
  .text span {
    font-size: 0.8125rem;
  }
  .flag,
  .marks {
    position: absolute;
    top: 0;
    translate: 0 -55%;
  }
  .flag {
    left: var(--space-2);
    padding: 0 var(--space-2);
    border-radius: 1rem;
    background: var(--ink-soft);
    color: var(--surface);
    font-size: 0.75rem;
    font-weight: 700;
  }
  .status .flag {
    background: var(--marker);
    color: var(--on-marker);
  }
  .marks {
    right: 0;
    display: flex;
    align-items: center;
  }
  .fault {
    display: grid;
    padding: var(--space-1);
    border-radius: 50%;
    background: var(--red);
    color: var(--surface);
  }
</style>
