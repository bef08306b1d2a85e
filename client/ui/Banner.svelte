<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';
  import type { Icon } from './icon';
  import type { Tone } from './tone';

  interface Props {
    tone?: Tone;
    icon?: Icon;
    children: Snippet;
    actions?: Snippet;
  }

  let { tone = 'blue', icon, children, actions }: Props = $props();
  const Glyph = $derived(icon ?? (tone === 'red' || tone === 'amber' ? TriangleAlert : Info));
</script>

<div class="banner cluster" data-tone={tone} role={tone === 'red' ? 'alert' : 'status'}>
  <Glyph size={20} />
  <div class="text">{@render children()}</div>
  {@render actions?.()}
</div>

<style>
  .banner {
    min-height: var(--touch);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--wash);
    color: var(--tone);
    font-weight: 500;
  }
  .text {
    flex: 1 1 12rem;
    min-width: 0;
  }
</style>
