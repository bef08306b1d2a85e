<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Icon } from './icon';

  interface Props extends HTMLButtonAttributes {
    variant?: 'primary' | 'plain' | 'quiet' | 'danger';
    /** With no children, name the button with `aria-label`. */
    icon?: Icon;
    /** Makes it a link. One that leads out of Docket opens in a new tab. */
    href?: string;
    /** On a phone, only its icon shows. */
    terse?: boolean;
  }

  let { variant = 'plain', icon: Glyph, href, terse, children, ...rest }: Props = $props();
  const outside = $derived(
    href && !href.startsWith('/') ? { target: '_blank', rel: 'noreferrer' } : {},
  );
</script>

<svelte:element
  this={href ? 'a' : 'button'}
  class={['button', variant, { square: !children, terse }]}
  type={href ? undefined : 'button'}
  title={rest['aria-label']}
  {href}
  {...outside}
  {...rest}
>
  {#if Glyph}<Glyph size={20} />{/if}
  {#if terse}
    <span>{@render children?.()}</span>
  {:else}
    {@render children?.()}
  {/if}
</svelte:element>

<style>
  .button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: var(--space-2);
    min-width: var(--touch);
    max-width: 100%;
    min-height: var(--touch);
    padding: 0 var(--space-4);
    border: 1px solid transparent;
    border-radius: var(--radius);
    color: inherit;
    font-weight: 650;
    text-decoration: none;
  }
  .square {
    padding: 0;
  }
  @media (max-width: 40rem) {
    .terse {
      position: relative;
      padding: 0;
    }
    .terse span {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
      white-space: nowrap;
    }
  }
  .plain {
    border-color: var(--edge);
    background: var(--surface);
    color: var(--ink);
  }
  .primary {
    background: var(--accent);
    color: var(--on-accent);
  }
  .danger {
    background: var(--red);
    color: var(--surface);
  }
  .button:active {
    translate: 0 1px;
  }
  @media (hover: hover) {
    .button:hover {
      background-image: linear-gradient(rgb(128 128 128 / 0.14) 0 0);
    }
  }
  .button:disabled {
    cursor: not-allowed;
    opacity: 0.55;
  }
  .button:disabled:not(.quiet) {
    border: 1px dashed var(--edge);
    background: none;
    color: var(--ink-soft);
    font-weight: 400;
    opacity: 1;
  }
</style>
