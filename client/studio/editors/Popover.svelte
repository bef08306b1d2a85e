<!-- @component A small panel beside a button, above everything else, open while it is mounted. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    anchor: HTMLElement;
    label: string;
    onclose: () => void;
    children: Snippet;
  }

  const GAP = 8;

  let { anchor, label, onclose, children }: Props = $props();

  function open(panel: HTMLElement): () => void {
    const opener = anchor;
    panel.showPopover();
    const { right, top, bottom } = opener.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = panel;
    const fitsBelow = bottom + height + GAP < innerHeight;
    panel.style.left = `${Math.max(GAP, right - width)}px`;
    panel.style.top = `${Math.max(GAP, fitsBelow ? bottom : top - height)}px`;
    panel.querySelector<HTMLElement>('input, button:enabled')?.focus();
    return () => document.activeElement === document.body && opener.focus();
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    event.stopPropagation();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button:enabled')];
    stops.at((stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
    event.preventDefault();
  }
</script>

<div
  class="card"
  popover="auto"
  role="dialog"
  tabindex="-1"
  aria-label={label}
  ontoggle={({ newState }) => newState === 'closed' && onclose()}
  {onkeydown}
  {@attach open}
>
  {@render children()}
</div>

<style>
  div {
    inset: auto;
    max-width: calc(100vw - var(--space-4));
    max-height: calc(100vh - var(--space-4));
    padding: var(--space-2);
    box-shadow: var(--shadow);
    color: var(--ink);
    font-size: 1rem;
  }
  div :global(button) {
    width: 100%;
    min-height: var(--touch);
    padding: var(--space-1) var(--space-3);
    border-radius: var(--radius);
    outline-offset: -3px;
    text-align: left;
  }
  div :global(button:enabled:hover) {
    background: var(--accent-wash);
  }
</style>
