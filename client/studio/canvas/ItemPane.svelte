<!-- @component The pane of a shape or connection. Closing it puts the focus back on the canvas. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Snippet } from 'svelte';
  import Button from '../../ui/Button.svelte';
  import Pane from '../controls/Pane.svelte';
  import { useBoard } from './board.svelte';

  interface Props {
    id: string;
    title: string;
    children: Snippet;
  }

  let { id, title, children }: Props = $props();
  const board = useBoard();

  function close(): void {
    const shape = board.graph.connections.get(id)?.action ?? id;
    const selector = `.svelte-flow__node[data-id="${CSS.escape(shape)}"]`;
    document.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
    board.navigation.select(undefined);
  }
</script>

<Pane {title} onclose={close} {children}>
  {#snippet actions()}
    <Button
      variant="quiet"
      icon={Trash}
      aria-label="Delete {title.toLowerCase()}"
      onclick={() => board.remove([id])}
    />
  {/snippet}
</Pane>
