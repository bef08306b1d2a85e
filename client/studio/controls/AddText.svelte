<!-- @component Adds one short text after another to a list. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Button from '../../ui/Button.svelte';

  /** `what` is a noun in lower case. */
  let { what, onadd }: { what: string; onadd: (text: string) => void } = $props();
  let text = $state('');

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    onadd(text.trim());
    text = '';
  }
</script>

<form {onsubmit}>
  <input aria-label="New {what}" placeholder="New {what}" autocomplete="off" bind:value={text} />
  <Button type="submit" icon={Plus} aria-label="Add {what}" disabled={!text.trim()} />
</form>

<style>
  form {
    display: flex;
    gap: var(--space-2);
    max-width: 22rem;
  }
</style>
