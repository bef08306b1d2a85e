<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import X from '@lucide/svelte/icons/x';
  import { translate, translateWarily } from '../language/translate.svelte';
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';
  import { notices } from './notices.svelte';

  const LOOKS = {
    info: { tone: 'blue', Glyph: Info },
    success: { tone: 'green', Glyph: CircleCheck },
    warning: { tone: 'amber', Glyph: TriangleAlert },
    error: { tone: 'red', Glyph: TriangleAlert },
  };
  const answer = (isYes: boolean) => () => notices.question?.answer(isYes);
</script>

<!-- Over another page, a question would seem to be about that one. -->
<svelte:window onpopstate={answer(false)} />

<div
  class="toasts"
  role="log"
  aria-label="Messages"
  style:bottom="{notices.floor}px"
  bind:clientHeight={notices.height}
>
  {#each notices.toasts as toast (toast)}
    {const { tone, Glyph } = $derived(LOOKS[toast.level])}
    {const dismiss = (): void => notices.dismiss(toast)}
    <div class="toast" data-tone={tone}>
      <Glyph size={20} />
      <p>{(toast.level === 'error' ? translate : translateWarily)(toast.message)}</p>
      {#if toast.link}
        {const { href, label } = $derived(toast.link)}
        <Button {href} onclick={dismiss}>{label}</Button>
      {/if}
      <Button variant="quiet" icon={X} aria-label="Dismiss" onclick={dismiss} />
    </div>
  {/each}
</div>

{#if notices.question}
  {const { title, message, yes, no = 'Cancel', danger } = $derived(notices.question)}
  <Dialog {title} onclose={answer(false)}>
    <p>{message}</p>
    <div class="cluster answers">
      <Button onclick={answer(false)}>{no}</Button>
      <Button variant={danger ? 'danger' : 'primary'} onclick={answer(true)}>{yes}</Button>
    </div>
  </Dialog>
{/if}

<style>
  .toasts {
    position: fixed;
    z-index: 10;
    inset-inline: 0;
    width: min(30rem, 100vw - 2 * var(--space-3));
    margin-inline: auto;
    pointer-events: none;
  }
  .toast {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    margin-bottom: var(--space-2);
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-4);
    border: 1px solid var(--tone);
    border-radius: var(--radius-l);
    background: var(--wash);
    box-shadow: var(--shadow);
    color: var(--tone);
    font-weight: 600;
    pointer-events: auto;
    animation: arrive 0.16s ease-out;
  }
  .toast p {
    flex: 1;
    min-width: 0;
  }
  .answers {
    justify-content: end;
  }
  @keyframes arrive {
    from {
      translate: 0 0.75rem;
    }
  }
</style>
