<!-- @component The frame of every screen: a heading, a body that scrolls and a bar that stays. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';
  import { notices } from './notices.svelte';

  interface Props {
    title: string;
    back?: { label: string; href: string };
    /** For a body that fills the page and scrolls by itself, such as a long list. */
    fill?: boolean;
    subtitle?: Snippet;
    actions?: Snippet;
    footer?: Snippet;
    children: Snippet;
  }

  let { title, back, fill = false, subtitle, actions, footer, children }: Props = $props();

  // A screen reader starts at the heading of each new page.
  const announce = (heading: HTMLElement): void => heading.focus({ preventScroll: true });

  /** Toasts stand at the foot of the body, which makes room for them, so they cover no control. */
  function holdToasts(body: HTMLElement): () => void {
    const observer = new ResizeObserver(() => {
      notices.floor = innerHeight - body.getBoundingClientRect().bottom;
    });
    observer.observe(body, { box: 'border-box' });
    return () => {
      observer.disconnect();
      notices.floor = 0;
    };
  }
</script>

<svelte:head><title>{title} · Docket</title></svelte:head>

<div class="scroller" style:padding-bottom="{notices.height}px" {@attach holdToasts}>
  <div class={['page', { fill }]}>
    <header>
      {#if back}<Button icon={ArrowLeft} href={back.href} aria-label={back.label} />{/if}
      <div class="heading">
        <h1 tabindex="-1" {@attach announce}>{title}</h1>
        {#if subtitle}<div class="cluster soft">{@render subtitle()}</div>{/if}
      </div>
      <div class="actions">{@render actions?.()}</div>
    </header>
    {@render children()}
  </div>
</div>
{#if footer}
  <footer><div>{@render footer()}</div></footer>
{/if}

<style>
  .scroller {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    scroll-padding-block: var(--space-6);
  }
  .page,
  footer div {
    max-width: 68rem;
    margin-inline: auto;
    padding: clamp(var(--space-4), 2vw, var(--space-5)) var(--gutter);
  }
  .page {
    --submit-width: 12rem;
    display: flex;
    flex-direction: column;
    gap: var(--space-4);
  }
  .fill {
    gap: var(--space-3);
    max-width: 100rem;
    height: 100%;
    min-height: 28rem;
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-3);
    min-height: var(--touch);
  }
  /* Where there is room, the title and its status stay in sight. */
  @media (min-width: 40rem) and (min-height: 40rem) {
    header {
      position: sticky;
      z-index: 4;
      top: 0;
      margin: calc(-1 * var(--space-3)) calc(-1 * var(--gutter));
      padding: var(--space-3) var(--gutter);
      background: var(--paper);
      box-sizing: content-box;
    }
    .scroller {
      scroll-padding-top: 7rem;
    }
  }
  /* The buttons move to a row of their own before a word of the title breaks. */
  .heading {
    flex: 1 1 min-content;
    min-width: 0;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: inherit;
    margin-inline-start: auto;
  }
  .actions:not(:has(*)) {
    display: none;
  }
  .heading div {
    margin-top: var(--space-1);
    row-gap: var(--space-1);
  }
  footer {
    border-top: var(--border);
    background: var(--surface);
  }
  /* A form that its user can only read has nothing to put there. */
  footer:not(:global(:has(a, button, p, [role]))) {
    display: none;
  }
  footer div {
    padding-block: var(--space-3);
  }
</style>
