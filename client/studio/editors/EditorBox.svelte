<!-- @component The label, border and notes around an editor. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Attachment } from 'svelte/attachments';
  import Labelled from '../../ui/Labelled.svelte';

  interface Props {
    label: string;
    help?: string;
    problem?: string;
    /** How many lines high it is at least. */
    lines?: number;
    editor: Attachment<HTMLElement>;
    button?: Snippet;
    below?: Snippet;
  }

  let { label, help, problem, lines = 1, editor, button, below }: Props = $props();
</script>

<Labelled {label} {help} {problem}>
  <div class={['box', { invalid: problem }]} style:--editor-height="{lines * 1.5 + 1.25}rem">
    <div class="host" data-editor {@attach editor}></div>
    {@render button?.()}
  </div>
  {@render below?.()}
</Labelled>

<style>
  .box {
    display: flex;
    align-items: start;
    border: 1px solid var(--edge);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .box:has(.host:focus-within) {
    outline: 3px solid var(--focus);
    outline-offset: 1px;
  }
  .invalid {
    border-color: var(--red);
    box-shadow: 0 0 0 1px var(--red);
  }
  .host {
    flex: 1;
    min-width: 0;
    outline: none;
  }
</style>
