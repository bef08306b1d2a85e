<script lang="ts">
  import { untrack } from 'svelte';
  import type { SourceState } from '#shared/model/crawl';
  import { session } from '../../session/session.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../../ui/Form.svelte';
  import { objectOf } from '../test/pairs';
  import PairsForm from '../test/PairsForm.svelte';

  const MODES = [
    { full: false, label: 'Incremental', help: 'Only what is new, changed or gone is handled.' },
    { full: true, label: 'Full', help: 'Every item is handled again, changed or not.' },
  ];

  let { source, onclose }: { source: SourceState; onclose: () => void } = $props();
  let full = $state(false);
  let given = $state(untrack(() => source.parameters.map((name) => ({ name, text: '' }))));

  async function start(): Promise<void> {
    const body = { full, parameters: objectOf(given) };
    await session.request(`/sources/${source.name}/crawls`, { method: 'POST', body });
    onclose();
  }
</script>

<Dialog title="Crawl {source.label}" {onclose}>
  <Form submit="Start" onsubmit={start}>
    <fieldset>
      <legend>Kind of crawl</legend>
      {#each MODES as mode (mode.label)}
        <label class="option">
          <input type="radio" name="mode" value={mode.full} bind:group={full} />
          <span><strong>{mode.label}</strong> <span class="small soft">{mode.help}</span></span>
        </label>
      {/each}
    </fieldset>
    {#if given.length > 0}
      <PairsForm label="Parameters" isFixed bind:pairs={given} />
      <p class="small soft">A crawl that is given any of these deletes nothing.</p>
    {/if}
  </Form>
</Dialog>

<style>
  span {
    display: grid;
  }
  label {
    padding-block: var(--space-1);
  }
</style>
