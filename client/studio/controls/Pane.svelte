<!-- @component The properties of what is selected. Put it last in a flex row that fills the page. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { on } from 'svelte/events';
  import Button from '../../ui/Button.svelte';

  interface Props {
    title: string;
    onclose: () => void;
    /** Stand beside Done. */
    actions?: Snippet;
    children: Snippet;
  }

  let { title, onclose, actions, children }: Props = $props();
  const id = $props.id();

  function closeOnEscape(pane: HTMLElement): () => void {
    return on(pane, 'keydown', (event) => {
      const isInDialog = pane.querySelector('dialog') !== null;
      if (event.key === 'Escape' && !event.defaultPrevented && !isInDialog) onclose();
    });
  }
</script>

<section class="pane" aria-labelledby={id} {@attach closeOnEscape}>
  <div class="head">
    <h2 {id} class="truncate">{title}</h2>
    {@render actions?.()}
    <Button onclick={onclose}>Done</Button>
  </div>
  <div class="body stack">{@render children()}</div>
</section>

<style>
  .pane {
    display: flex;
    flex: none;
    flex-direction: column;
    width: var(--pane-width, 22rem);
    min-height: 0;
    border-left: var(--border);
    background: var(--surface);
  }
  .head {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-4);
    border-bottom: var(--border);
  }
  h2 {
    flex: 1;
  }
  .body {
    position: relative;
    flex: 1;
    grid-auto-rows: max-content;
    padding: var(--space-4);
    overflow-y: auto;
  }
  @media (max-width: 52rem) {
    .pane {
      position: fixed;
      z-index: 20;
      inset: auto 0 0;
      width: auto;
      max-height: 62dvh;
      border: var(--border);
      border-radius: var(--radius-l) var(--radius-l) 0 0;
      box-shadow: var(--shadow);
    }
  }
</style>
