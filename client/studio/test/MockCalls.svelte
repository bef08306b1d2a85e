<!-- @component What other systems answer in a test. -->
<script lang="ts">
  import Button from '../../ui/Button.svelte';
  import Labelled from '../../ui/Labelled.svelte';
  import TextField from '../../ui/TextField.svelte';
  import PairsForm from './PairsForm.svelte';
  import type { MockCall } from './test.svelte';

  let { calls = $bindable() }: { calls: MockCall[] } = $props();
</script>

{#each calls as call, index (call)}
  <div class="card padded stack" role="group" aria-label="Mock answer {index + 1}">
    <TextField label="Answer calls that start with" bind:value={call.url} />
    {#if call.status !== undefined}
      <Labelled label="Status code">
        {#snippet children(control)}
          <input {...control} type="number" min="100" max="599" required bind:value={call.status} />
        {/snippet}
      </Labelled>
    {/if}
    <PairsForm label="Values in the answer" bind:pairs={call.body} />
    <Button onclick={() => calls.splice(index, 1)}>Remove this answer</Button>
  </div>
{/each}
