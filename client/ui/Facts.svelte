<!-- @component Short values under their labels. Empty ones are left out. -->
<script lang="ts">
  let { facts }: { facts: Record<string, string | null | undefined> } = $props();
</script>

<dl>
  {#each Object.entries(facts).filter(([, value]) => value) as [label, value] (label)}
    <div>
      <dt class="small soft">{label}</dt>
      <dd>{value}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-3) var(--space-6);
  }
  div {
    min-width: 0;
  }
  dt {
    font-weight: 650;
  }
</style>
