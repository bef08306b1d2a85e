<!-- @component The pane of a named node, with its naming and a way to delete it. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Snippet } from 'svelte';
  import { removeNode } from '#shared/draft/references';
  import Button from '../../ui/Button.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';
  import Naming from './Naming.svelte';
  import Pane from './Pane.svelte';

  interface Props {
    node: string;
    title: string;
    isNew?: boolean;
    /** For a node that takes more with it than its references. */
    ondelete?: () => void;
    children?: Snippet;
  }

  let { node, title, isNew, ondelete, children }: Props = $props();
  const { draft } = useStudio();
  const navigation = useStudioNavigation();

  function remove(): void {
    if (ondelete) ondelete();
    else removeNode(draft, node);
    navigation.select(undefined);
  }
</script>

<Pane {title} onclose={() => navigation.select(undefined)}>
  {#snippet actions()}
    <Button
      variant="quiet"
      icon={Trash}
      aria-label="Delete {title.toLowerCase()}"
      onclick={remove}
    />
  {/snippet}
  <Naming {node} focus={isNew} />
  {@render children?.()}
</Pane>
