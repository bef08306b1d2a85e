<script lang="ts">
  import type { Json } from '#shared/model/document';
  import { pairsOf } from './pairs';

  let { value }: { value: Json } = $props();
</script>

<dl class="small">
  {#each pairsOf(value) as { name, text }, index (index)}
    <dt class="soft">{name}</dt>
    <dd>{text}</dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 0 var(--space-3);
  }
  dd {
    white-space: pre-wrap;
  }
</style>
