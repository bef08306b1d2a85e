<!-- @component The settings above a tree of rules, which fold away to a line. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { listAt } from '#shared/draft/read';
  import Naming from '../controls/Naming.svelte';
  import { useStudio } from '../studio.svelte';

  let { node, summary, children }: { node: string; summary: string; children: Snippet } = $props();
  const studio = useStudio();
  const hasFaults = $derived(studio.faultsAt(node).length > 0);
  let open = $state(untrack(() => hasFaults || listAt(studio.node(node), 'rules').length === 0));
</script>

<details class={['card', { faulty: hasFaults }]} bind:open>
  <summary><strong>Settings</strong> <span class="soft">· {summary}</span></summary>
  <div class="stack">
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
  .stack {
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
    padding: 0 var(--space-4) var(--space-4);
  }
  .stack > :global(:has([role='group'])) {
    grid-column: 1 / -1;
  }
</style>
