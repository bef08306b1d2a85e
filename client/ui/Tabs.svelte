<!-- @component Tabs that are links, so that each has an address of its own. -->
<script lang="ts" module>
  export interface Tab {
    readonly label: string;
    readonly href: string;
    readonly current: boolean;
  }
</script>

<script lang="ts">
  let { label, tabs }: { label: string; tabs: readonly Tab[] } = $props();
</script>

<nav aria-label={label}>
  {#each tabs as tab (tab.href)}
    <a href={tab.href} aria-current={tab.current ? 'page' : undefined} data-replace>{tab.label}</a>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-4);
    border-bottom: var(--border);
  }
  a {
    display: grid;
    place-items: center;
    min-width: var(--touch);
    min-height: var(--touch);
    margin-bottom: -1px;
    padding: 0 var(--space-1);
    border-bottom: 3px solid transparent;
    color: var(--ink-soft);
    font-weight: 650;
    text-decoration: none;
  }
  a[aria-current] {
    border-color: var(--accent);
    color: var(--ink);
  }
</style>
