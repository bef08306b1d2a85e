<!-- @component A modal dialog, open for as long as it is mounted. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  interface Props {
    title: string;
    onclose: () => void;
    children: Snippet;
  }

  let { title, onclose, children }: Props = $props();
  const id = $props.id();

  function open(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    return () => opener?.focus();
  }
</script>

<dialog class="card padded stack" aria-labelledby={id} {onclose} {@attach open}>
  <h2 {id}>{title}</h2>
  {@render children()}
  <div class="close"><Button variant="quiet" icon={X} aria-label="Close" onclick={onclose} /></div>
</dialog>

<style>
  dialog {
    --submit-width: none;
    width: min(var(--dialog-width, 32rem), 100vw - 2 * var(--space-3));
    max-width: none;
    margin: auto;
    padding: var(--space-5);
    box-shadow: var(--shadow);
    color: var(--ink);
  }
  dialog::backdrop {
    background: rgb(8 22 21 / 0.6);
  }
  h2 {
    padding-right: var(--space-6);
  }
  .close {
    position: absolute;
    top: var(--space-3);
    right: var(--space-3);
  }
</style>
