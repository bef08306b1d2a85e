<!-- @component A short form that does one thing, and says why if that fails. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { translate } from '../language/translate.svelte';
  import Banner from './Banner.svelte';
  import Button from './Button.svelte';

  interface Props {
    submit: string;
    onsubmit: () => Promise<void>;
    children: Snippet;
  }

  let { submit, onsubmit, children }: Props = $props();
  let isBusy = $state(false);
  let failure = $state<string>();

  async function run(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    isBusy = true;
    failure = undefined;
    try {
      await onsubmit();
    } catch (error) {
      failure = (error as Error).message;
    } finally {
      isBusy = false;
    }
  }
</script>

<form class="stack" aria-busy={isBusy} onsubmit={run}>
  {@render children()}
  {#if failure}
    <Banner tone="red">
      {#each failure.split('\n') as line, index (index)}<p>{translate(line)}</p>{/each}
    </Banner>
  {/if}
  <div class="submit">
    <Button type="submit" variant="primary" disabled={isBusy}>
      {isBusy ? 'Working…' : submit}
    </Button>
  </div>
</form>

<style>
  .submit {
    display: grid;
    max-width: var(--submit-width, none);
  }
  p + p {
    margin-top: var(--space-2);
  }
</style>
