<!-- @component A page that is one form. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Naming from '../controls/Naming.svelte';
  import Heading from './Heading.svelte';

  let { node, noun, children }: { node: string; noun: string; children: Snippet } = $props();
</script>

<Heading {node} {noun} />
<div class="scroller">
  <div class="card padded stack">
    <div class="across"><Naming {node} /></div>
    {@render children()}
  </div>
</div>

<style>
  .scroller {
    flex: 1;
    min-height: 0;
    padding: var(--space-4);
    overflow-y: auto;
  }
  .card {
    max-width: 56rem;
    margin: auto;
  }
</style>
