<!-- @component The tabs of a type or a source. On a phone they scroll sideways. -->
<script lang="ts">
  import Tabs, { type Tab } from '../../ui/Tabs.svelte';

  let { label, tabs }: { label: string; tabs: readonly Tab[] } = $props();
  const current = $derived(tabs.find((tab) => tab.current)?.href);

  function showCurrent(strip: HTMLElement): void {
    void current;
    strip.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }
</script>

<div {@attach showCurrent}><Tabs {label} {tabs} /></div>

<style>
  div {
    overflow-x: auto;
    animation-name: more;
    animation-timeline: scroll(self inline);
  }
  /* The end fades for as long as there are tabs beyond it. */
  @keyframes more {
    0%,
    90% {
      mask-image: linear-gradient(to left, transparent, #000 5rem);
    }
  }
  div :global(nav) {
    width: max-content;
    min-width: 100%;
  }
  div :global(a) {
    outline-offset: -3px;
  }
</style>
