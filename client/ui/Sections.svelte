<!-- @component A page of many parts: links beside the open one, or a menu above it on a phone. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';

  interface Section {
    readonly label: string;
    readonly group: string;
    readonly href: string;
    readonly current: boolean;
  }

  interface Props {
    label: string;
    sections: readonly Section[];
    onchoose: (href: string) => void;
    children: Snippet;
  }

  let { label, sections, onchoose, children }: Props = $props();
  const id = $props.id();
  const isWide = new MediaQuery('min-width: 70rem');
  const groups = $derived([...new Set(sections.map(({ group }) => group))]);
  const within = (group: string): Section[] => sections.filter((it) => it.group === group);
</script>

<div class={['sections', { wide: isWide.current }]}>
  <nav aria-label={label}>
    {#if isWide.current}
      {#each groups as group, index (group)}
        <p id="{id}-{index}" class="small soft">{group}</p>
        <ul aria-labelledby="{id}-{index}">
          {#each within(group) as { label, href, current } (href)}
            <li><a {href} aria-current={current ? 'page' : undefined} data-replace>{label}</a></li>
          {/each}
        </ul>
      {/each}
    {:else}
      <select
        aria-label="Section"
        value={sections.find(({ current }) => current)?.href}
        onchange={(event) => onchoose(event.currentTarget.value)}
      >
        {#each groups as group (group)}
          <optgroup label={group}>
            {#each within(group) as { label, href } (href)}
              <option value={href}>{label}</option>
            {/each}
          </optgroup>
        {/each}
      </select>
    {/if}
  </nav>
  <div class="open">{@render children()}</div>
</div>

<style>
  .sections,
  .open {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--space-4);
    min-width: 0;
    min-height: 0;
  }
  .wide {
    flex-direction: row;
    gap: var(--space-5);
  }
  .wide nav {
    flex: 0 0 10rem;
    overflow-y: auto;
  }
  p {
    padding: 0 var(--space-3) var(--space-1);
  }
  ul + p {
    margin-top: var(--space-3);
  }
  a {
    display: flex;
    align-items: center;
    min-height: var(--touch);
    padding: 0 var(--space-3);
    border-radius: var(--radius);
    color: var(--ink);
    font-weight: 650;
    text-decoration: none;
    outline-offset: -3px;
  }
  a:hover {
    background: var(--sunken);
  }
  a[aria-current] {
    background: var(--accent-wash);
    color: var(--accent);
  }
  select {
    font-weight: 650;
  }
</style>
