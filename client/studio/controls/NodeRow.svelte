<!-- @component A node in a list: it can be moved and selected, and shows faults and colleagues. -->
<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';
  import { labelIn } from '#shared/draft/read';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';
  import Grip from './Grip.svelte';
  import Peers from './Peers.svelte';

  interface Props {
    node: string;
    /** For a node that has none of its own. */
    label?: string;
    /** The items that it moves among. */
    among: string;
    /** Other items that can be dropped around it. */
    divides?: string;
    onmove: (index: number) => void;
    children: Snippet;
  }

  let { node, label, among, divides = '', onmove, children }: Props = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const isSelected = $derived(navigation.selected === node);

  const bringIntoView = (row: Element): void => void row.scrollIntoView({ block: 'nearest' });
</script>

<div class={{ isSelected }} data-sort="{among} {divides}" {@attach isSelected && bringIntoView}>
  <Grip label={label ?? labelIn(studio.node(node))} {among} {onmove} />
  <button type="button" aria-current={isSelected} onclick={() => navigation.select(node)}>
    {@render children()}
    {#if studio.faultsAt(node).length > 0}
      <TriangleAlert size={16} color="var(--red)" role="img" aria-label="Has a problem" />
    {/if}
  </button>
  <Peers {node} />
</div>

<style>
  div,
  button {
    display: flex;
    align-items: center;
    border-radius: var(--radius);
  }
  div {
    padding-right: var(--space-2);
  }
  div:hover {
    background: var(--sunken);
  }
  div.isSelected {
    background: var(--accent-wash);
  }
  button {
    flex: 1;
    gap: var(--space-2);
    min-width: 0;
    min-height: var(--touch);
    text-align: left;
  }
</style>
