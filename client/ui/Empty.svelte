<!-- @component Stands where content would be: there is none, or it could not be had. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from './icon';

  interface Props {
    icon: Icon;
    title: string;
    text?: string;
    children?: Snippet;
  }

  let { icon: Glyph, title, text, children }: Props = $props();
</script>

<div class="empty">
  <span><Glyph size={28} /></span>
  <h2>{title}</h2>
  {#if text}<p class="soft">{text}</p>{/if}
  {#if children}<div class="cluster">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: grid;
    justify-items: center;
    gap: var(--space-2);
    max-width: 30rem;
    margin-inline: auto;
    padding: var(--space-6) var(--space-4);
    text-align: center;
  }
  span {
    display: grid;
    margin-bottom: var(--space-2);
    padding: var(--space-4);
    border-radius: 50%;
    background: var(--accent-wash);
    color: var(--accent);
  }
  .cluster {
    justify-content: center;
    margin-top: var(--space-2);
  }
</style>
