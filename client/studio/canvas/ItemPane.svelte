<!-- @component The pane of a shape or connection. Closing it puts the focus back on the canvas. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Snippet } from 'svelte';
  import Button from '../../ui/Button.svelte';
  import Pane from '../controls/Pane.svelte';
  import { useDiagram } from './diagram.svelte';

  interface Props {
    id: string;
    title: string;
    children: Snippet;
  }

  let { id, title, children }: Props = $props();
  const diagram = useDiagram();

  function close(): void {
    const shape = diagram.graph.connections.get(id)?.action ?? id;
    const selector = `.svelte-flow__node[data-id="${CSS.escape(shape)}"]`;
    document.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
    diagram.navigation.select(undefined);
  }
</script>

<Pane {title} onclose={close} {children}>
  {#snippet actions()}
    <Button
      variant="quiet"
      icon={Trash}
      aria-label="Delete {title.toLowerCase()}"
      onclick={() => diagram.remove([id])}
    />
  {/snippet}
</Pane>
