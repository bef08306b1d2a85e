<!-- @component The settings above a tree of rules, which fold away to a line. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { listAt } from '#shared/draft/read';
  import Naming from '../controls/Naming.svelte';
  import { useStudio } from '../studio.svelte';

  interface Props {
    node: string;
    summary: string;
    /** Opens them at first. If left out, they are open while there are no rules. */
    isNew?: boolean;
    children: Snippet;
  }

  let { node, summary, isNew, children }: Props = $props();
  const studio = useStudio();
  const hasFaults = $derived(studio.faultsAt(node).length > 0);
  let open = $state(
    untrack(() => hasFaults || (isNew ?? listAt(studio.node(node), 'rules').length === 0)),
  );
</script>

<details class={['card', { faulty: hasFaults }]} bind:open>
  <summary><strong>Settings</strong> <span class="soft">· {summary}</span></summary>
  <div class="across">
    <Naming {node} />
    {@render children()}
  </div>
</details>

<style>
  details {
    margin-bottom: var(--space-4);
  }
  .faulty {
    border-color: var(--red);
  }
  summary {
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius-l);
    cursor: pointer;
  }
  .across {
    --column: 18rem;
    padding: 0 var(--space-4) var(--space-4);
  }
  .across > :global(:has([role='group'])) {
    grid-column: 1 / -1;
  }
</style>
