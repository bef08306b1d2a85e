<script lang="ts">
  import type { JsonObject } from '#shared/draft/cells';
  import { labelIn, nameIn, textsAt } from '#shared/draft/read';
  import { labelOf } from '#shared/model/names';
  import { session } from '../../session/session.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../../ui/Form.svelte';
  import { notices } from '../../ui/notices.svelte';
  import TextField from '../../ui/TextField.svelte';

  let { process, onclose }: { process: JsonObject; onclose: () => void } = $props();
  const parameters = $state<Record<string, string>>({});

  async function onsubmit(): Promise<void> {
    await session.request(`/processes/${nameIn(process)}/runs`, {
      method: 'POST',
      body: { parameters },
    });
    notices.tell('success', `${labelIn(process)} is queued.`, {
      label: 'See the queue',
      href: '/admin/queue',
    });
    onclose();
  }
</script>

<Dialog title="Run {labelIn(process)} now" {onclose}>
  <p>This runs the published version, on real documents.</p>
  <Form submit="Run" {onsubmit}>
    {#each textsAt(process, 'parameters') as name (name)}
      <TextField
        label={labelOf({ name })}
        bind:value={() => parameters[name] ?? '', (it) => (parameters[name] = it)}
      />
    {/each}
  </Form>
</Dialog>
